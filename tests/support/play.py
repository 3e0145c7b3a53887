"""Short ways to set up rooms and move their clocks."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import count

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import Player, User
from accounts.players import new_guest, rename
from games.rooms import lifecycle, seating
from games.rooms.actions import act
from games.rooms.clock import advance, due_by
from games.rooms.models import Kind, Pace, Room, WebProcess
from games.rooms.snapshots import current_view
from games.rules.refusal import Refusal

_logins = count()


def guest(name=None):
    return new_guest(name)


def member(name=None):
    user = User.objects.create_user(f"login-{next(_logins)}@example.test")
    player = Player.objects.select_related("user").get(user=user)
    if name:
        rename(player, name)
    return player


def private_room(*players, game="auction", pace=Pace.TIMED, start=True, **choices):
    room = lifecycle.create_room(game, Kind.PRIVATE, players[0], pace=pace, **choices)
    for player in players[1:]:
        seating.join(room.code, player)
    if start:
        lifecycle.start(room.code, players[0])
    return fresh(room)


def public_room(*players, game="auction"):
    for player in players:
        room = lifecycle.quick_join(game, player)
    return run_out(room)


def fresh(room):
    return Room.objects.get(pk=room.code)


def make_due(room):
    """Bring the deadline to now, for a server's own clock to find."""
    if due_at := fresh(room).due_at:
        early = due_at - timezone.now() + timedelta(milliseconds=1)
        Room.objects.filter(pk=room.code, due_at=due_at).update(
            due_at=F("due_at") - early, closes_at=F("closes_at") - early
        )
    _report_for_the_servers()


def _report_for_the_servers():
    """A step waits for each server to report that it has no earlier move in hand."""
    now = timezone.now()
    WebProcess.objects.update(at=now, heard_through=now, pending={})


def run_out(room, phases=1):
    """Fails if the room is stuck, so that a loop around it ends."""
    for _ in range(phases):
        make_due(room)
        still_due = due_by(timezone.now()).filter(pk=room.code)
        # A report that a server had under way can overwrite ours.
        for _ in range(3):
            advance(room.code)
            if not still_due.exists():
                break
            _report_for_the_servers()
        else:
            pytest.fail("the room is stuck")
    return fresh(room)


def send(room, player, **command):
    act(room.code, player.pk, fresh(room).phase, command)


def bid(room, player, amount):
    send(room, player, type="bid", amount=amount)


def seen_by(room, player=None):
    return current_view(room.code, player.pk if player else None)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as raised:
        yield
    assert raised.value.code == code
