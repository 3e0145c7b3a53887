"""An estimate is sealed like a bid."""

import pytest
import time_machine
from channels.db import database_sync_to_async as sync
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.auction.models import Lot
from games.groups import membership, rounds
from games.rooms.live.hub import hub
from tests.auction.test_leaks import CSRF_TOKEN, change_card
from tests.groups.test_groups import group_of
from tests.support.frames import Socket
from tests.support.lots import lot_in
from tests.support.play import bid, member, private_room, refused, run_out, seen_by, send


@pytest.fixture
def table(transactional_db):
    with time_machine.travel(timezone.now(), tick=False):
        group, me, rival = group_of(member(), 0, asks_estimates=True, same_lots=False), member(), member()
        for player in me, rival:
            membership.join(group, player)
        room = rounds.start_round(group).rooms().get()
        room.options["coach"] = True
        room.save()
        yield group, run_out(room), me, rival


def estimate(room, player, above_low):
    send(room, player, type="typed_estimate", text=str(seen_by(room).table.low // 100 + above_low))


def test_no_page_changes_for_a_rival_the_host_the_projector_or_a_superuser(table, admin_client):
    group, room, me, rival = table
    mine, theirs, hosts = Client(), Client(), Client()
    for client, player in (mine, me), (theirs, rival), (hosts, group.host):
        client.force_login(player.user)
    desk, url = group.get_absolute_url(), room.get_absolute_url()
    visits = [
        (mine, url),
        (hosts, url),
        (admin_client, reverse("admin:auction_lot_change", args=[Lot.objects.get().pk])),
    ]
    visits += [(hosts, desk + page) for page in ("desk/", "debrief/", "bids.csv")]
    visits += [(Client(), f"/screen/{group.screen_key}/{page}") for page in ("", "debrief/")]

    def pages():
        return [CSRF_TOKEN.sub("", client.get(path, follow=True).text) for client, path in visits]

    before = pages()
    assert "The coach says" in before[0]
    for amount in 1, 2:
        estimate(room, rival, amount)
        assert pages() == before
    assert "Your estimate: $" in theirs.get(url).text
    # Nor does the coach read a card that its player can't see.
    change_card(seen_by(room, rival).table.seat)(room, rival)
    assert pages() == before


async def test_no_frame_is_sent_or_changes_for_a_rival(table):
    _, room, me, rival = table
    async with Socket(room.code, me) as socket:
        before = await socket.next()
        for amount in 1, 2:
            await sync(estimate)(room, rival, amount)
            await hub.catch_up()
            await socket.send_json_to({"type": "ping", "version": None})
            assert [await socket.next(), await socket.next()] == [{"type": "pong"}, before]


def test_each_street_takes_its_own_estimate_within_the_range(table):
    _, room, me, rival = table
    for text in "", "lots", "-5", "1", "9" * 30:
        with refused("bad_amount"):
            send(room, me, type="typed_estimate", text=text)
    estimate(room, me, 1)
    estimate(room, me, 2)
    mine = seen_by(room, me).table
    assert mine.my_estimate == lot_in(room).estimates[0].amount == mine.low + 200
    for player in me, rival:
        bid(room, player, 100)
    assert seen_by(run_out(room), me).table.my_estimate is None
    with refused("unknown_command"):
        estimate(private_room(me, rival), me, 1)
