"""On a frozen clock, change who the rival is: all that others receive stays the same."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import product

import pytest
from channels.db import database_sync_to_async as sync
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.personal_data import stored_about
from accounts.players import rename
from games.anytime import lots
from games.anytime.models import Hand
from games.notices.models import Notice
from games.rooms import presence, states
from games.rooms.live.hub import hub
from games.rooms.locking import locked
from games.rooms.models import Room
from games.rooms.watching import check_may_watch
from games.rooms.web.screens import browser_frame
from leaderboards.models import Rating
from tests.anytime.conftest import browser_of, lock_in
from tests.support.follow_ups import drain
from tests.support.frames import PATIENCE, Socket
from tests.support.play import fresh, member, refused, seen_by

CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def put_in_their_place(room, rival, other):
    version = fresh(room).version
    with locked(room.code) as room:
        play = states.play_in(room)
        states.put(
            room, replace(play, lineup=tuple(other.pk if pk == rival.pk else pk for pk in play.lineup))
        )
    Room.objects.filter(pk=room.code).update(version=version)
    room.seats.filter(player=rival).update(player=other)
    Hand.objects.filter(player=rival).update(player=other)
    Hand.objects.filter(rival=rival).update(rival=other)


@pytest.mark.parametrize("i_asked_first", [True, False])
def test_the_rival_is_sealed_until_the_reveal(
    i_asked_first, ana, ben, clock, admin_client, django_capture_on_commit_callbacks
):
    other, loser = member("Cy"), member()
    # Last month, or the home page would name them among this month's leaders.
    clock.shift(timedelta(days=-10))
    earlier = lots.open_lot([other, loser])
    lock_in(earlier, other, 1), lock_in(earlier, loser, 0)
    drain()
    clock.shift(timedelta(days=10))
    for player in [ana, ben][:: 1 if i_asked_first else -1]:
        room = lots.deal(player)
    lock_in(room, ana), lock_in(room, ben), lock_in(room, ben)
    hers, url = browser_of(ana), room.get_absolute_url()
    lot = seen_by(room, ana).table.id
    own_paths = ["/", url, "/anytime/", "/me/notifications/", f"/games/{lot}/", f"/games/{lot}.json"]
    own_paths.append(f"{url}reactions/")
    staff_paths = ["/admin/rooms/room/", f"/admin/rooms/room/?seats__player={ben.pk}", "/admin/auction/lot/"]
    profiles = [f"/players/{player.pk}/" for player in (ben, other)]

    def received(*more_paths):
        pages = [client.get(path) for client in (hers, Client()) for path in [*own_paths, *more_paths]]
        pages += [admin_client.get(path) for path in staff_paths if more_paths]
        return [
            *(CSRF_TOKEN.sub("", page.text) for page in pages),
            seen_by(room, ana),
            browser_frame(seen_by(room, ana)),
            [(str(notice), notice.about, notice.path) for notice in Notice.objects.filter(player=ana)],
            stored_about(Player.objects.get(pk=ana.pk)),
        ]

    received(*profiles)
    before = received(*profiles)
    put_in_their_place(room, ben, other)
    assert received(*profiles) == before

    before = received()
    with django_capture_on_commit_callbacks(execute=True):
        rename(other, "Someone Else")
    assert Rating.objects.filter(player=other).update(value=1900, points=1900)
    presence.page_opened(room.code, other.pk)
    presence.note_gone(room.code, [other.pk])
    assert received() == before
    # The API and the sockets ask this too.
    with refused("not_invited"):
        check_may_watch(room.code, ben.pk)

    lock_in(room, ana, 0)
    assert "Someone Else" in hers.get(url).text
    assert "Someone Else" in Client().get(url).text


async def test_no_socket_of_a_member_tells_who_the_rival_is(transactional_db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    ana, ben, other = [await sync(member)() for _ in range(3)]
    room = [await sync(lots.deal)(player) for player in (ana, ben)][-1]
    await sync(lock_in)(room, ben)
    paths = [f"/ws/rooms/{room.code}/", "/ws/member/", "/ws/lobby/"]

    async def first_frames():
        frames = []
        for viewer, path in product([ana, None], paths):
            async with Socket(room.code, viewer, path) as socket:
                frames.append(await socket.receive_output(PATIENCE))
        return frames

    await first_frames()
    before = await first_frames()
    assert "Rival" in before[0]["text"]
    await sync(put_in_their_place)(room, ben, other)
    assert await first_frames() == before

    async with Socket(room.code, ana) as hers:
        frame = await hers.next()
        await sync(rename)(other, "Someone Else")
        async with Socket(room.code, other) as theirs:
            await theirs.next()
        await hub.catch_up()
        await hers.send_json_to({"type": "ping", "version": None})
        assert [await hers.next(), await hers.next()] == [{"type": "pong"}, frame]
        await sync(lock_in)(room, ana, 0)
        while "Someone Else" not in str(await hers.next()):
            pass
