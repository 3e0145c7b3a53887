"""On a frozen clock, change a secret: everything that others receive must stay the same."""

import re
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest
import time_machine
from channels.db import database_sync_to_async as sync
from django.contrib import admin
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.auction.models import Lot
from games.rooms.live.hub import hub
from games.rooms.models import Pace, Room
from tests.support.frames import Socket
from tests.support.lots import change_cards
from tests.support.play import bid, member, private_room, run_out

pytestmark = pytest.mark.slow

CSRF_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def change_card(index):
    def change(room, rival):
        change_cards(room, [index])

    return change


SECRETS = {
    "whether a rival has acted": lambda room, rival: bid(room, rival, 12345),
    "a rival's bid": lambda room, rival: bid(room, rival, 54321),
    "a rival's card": change_card(1),
    "the River": change_card(3),
    "a burn card": change_card(6),
    "the salt": lambda *_: Lot.objects.update(salt="0" * 64),
    "the lock time": lambda *_: Room.objects.update(due_at=F("due_at") + timedelta(seconds=1)),
}


@pytest.fixture
def table(transactional_db):
    """On the Flip, with the rival absent, since acting again is also something to keep sealed."""
    with time_machine.travel(timezone.now(), tick=False):
        me, rival = member(), member()
        room = private_room(me, rival, pace=Pace.WHEN_READY)
        bid(room, me, 0)
        yield run_out(room), me, rival


def test_no_page_changes_for_a_player_a_watcher_or_a_superuser(table, admin_client):
    room, me, rival = table
    mine = Client()
    mine.force_login(me.user)
    lot = Lot.objects.get()
    public = [
        "/",
        room.get_absolute_url(),
        f"/games/{lot.pk}/",
        f"/games/{lot.pk}.json",
        f"/players/{rival.pk}/",
    ]
    staff = [
        *(
            reverse(f"admin:{m._meta.app_label}_{m._meta.model_name}_changelist")
            for m in admin.site._registry
        ),
        reverse("admin:rooms_room_change", args=[room.code]),
        reverse("admin:auction_lot_change", args=[lot.pk]),
        reverse("admin:accounts_player_change", args=[rival.pk]),
    ]
    visits = [(client, path) for client in (mine, Client()) for path in public]
    visits += [(admin_client, path) for path in [room.get_absolute_url(), *staff]]

    def pages():
        return [CSRF_TOKEN.sub("", client.get(path, follow=True).text) for client, path in visits]

    before = pages()
    for secret, change in SECRETS.items():
        change(room, rival)
        assert pages() == before, secret
    change_card(2)(room, rival)
    assert pages() != before


async def test_no_frame_is_sent_or_changes_for_a_player_or_a_watcher(table):
    room, me, rival = table
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(Socket(room.code, viewer)) for viewer in (me, None)]
        before = [await socket.next() for socket in sockets]
        for secret, change in SECRETS.items():
            await sync(change)(room, rival)
            await hub.catch_up()
            assert not hub._stale, secret
            for socket, frame in zip(sockets, before, strict=True):
                await socket.send_json_to({"type": "ping", "version": None})
                assert [await socket.next(), await socket.next()] == [{"type": "pong"}, frame], secret
