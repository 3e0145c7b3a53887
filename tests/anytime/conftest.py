import pytest
import time_machine
from django.test import Client

from games.rooms.clock import advance
from games.rooms.snapshots import current_view
from tests.support.play import fresh, member, send


@pytest.fixture
def clock(db):
    with time_machine.travel("2031-03-10 12:00 +0000", tick=False) as traveller:
        yield traveller


@pytest.fixture
def ana(clock):
    return member("Ana")


@pytest.fixture
def ben(clock):
    return member("Ben")


def lock_in(room, player, cents=None):
    """By default the bottom of the range, so that two such bids lead to the next street."""
    cents = current_view(room.code, player.pk).table.low if cents is None else cents
    send(room, player, type="bid", amount=cents)
    send(room, player, type="ready")
    return fresh(room)


def wait_out(room, clock):
    clock.move_to(fresh(room).due_at)
    advance(room.code)
    return fresh(room)


def browser_of(player):
    client = Client()
    client.force_login(player.user)
    return client
