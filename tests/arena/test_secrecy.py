"""The leak test, across tables: while one table is open, no other shows anyone what it has yet to see."""

import asyncio
import re
from functools import partial
from unittest.mock import patch

import httpx
import pytest
import time_machine
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.api.routing import AgentRequests, websocket_urlpatterns
from games.archive.models import FinishedGame
from games.arena import entries
from games.dealer.models import Deal
from games.rooms.live.background import in_database
from games.rooms.models import Stage
from tests.api.agents import GAMES, PATIENCE, agent
from tests.arena.competitions import announce, room_of, rooms_of, step, take_turn
from tests.support.follow_ups import drain
from tests.support.lots import change_cards
from tests.support.play import fresh, seen_by

pytestmark = [pytest.mark.usefixtures("arena"), pytest.mark.slow]

CSRF = re.compile(rb'name="csrfmiddlewaretoken" value="\w+"')
RECORD_PAGES = ("replay", "record")
ADMIN_MODELS = ("arena.Competition", "archive.FinishedGame", "auction.Lot", "polyzoa.Table", "rooms.Room")


@pytest.fixture(autouse=True)
def _frozen_clock():
    with time_machine.travel(timezone.now(), tick=False):
        yield


class Scene:
    """Two tables. `fast` has finished its turn, and `slow` is still thinking at the other."""

    def __init__(self, game, first_move=()):
        self.fast, self.slow, self.outsider = agent(), agent(), agent()
        holder = User.objects.create_superuser("root").player
        self.competition = announce(game, [self.fast.player, self.slow.player], holder=holder)
        for each in (self.fast, self.slow):
            entries.note_seen(self.competition, each.player)
        # Tables that share their cards have the most to leak. A real course would hide them from outsiders.
        with patch.object(entries, "all_come_from_a_roster", return_value=True):
            step(self.competition)
        self.ahead, self.behind = (room_of(self.competition, each.player) for each in (self.fast, self.slow))
        assert self.ahead != self.behind
        take_turn(self.ahead, self.fast.player, *first_move)
        self.ids = [seen_by(room).table.id for room in rooms_of(self.competition)]
        self.staff = logged_in(holder.user)
        self.browsers = [logged_in(self.fast.player.owner), self.staff]

    def pages(self):
        step(self.competition)
        drain()
        home = self.competition.get_absolute_url()
        paths = [home + part for part in ("", "live/?status=running", "replays/", "tables/1/", "tables/2/")]
        paths += [room.get_absolute_url() for room in (self.ahead, self.behind)]
        paths += [self.fast.player.get_absolute_url(), f"/verify/?id={self.ids[0]}", "/competitions/"]
        paths += [reverse(f"study:{name}", args=[pk]) for name in RECORD_PAGES for pk in self.ids]
        paths += [f"{home}records.zip"]
        answers = [browser.get(path, follow=True) for browser in self.browsers for path in paths]
        answers += [self.staff.get(path) for path in self.admin_paths()]
        assert all(answer.status_code < 500 for answer in answers)
        return [
            (answer.request["PATH_INFO"], answer.status_code, CSRF.sub(b"", answer.content))
            for answer in answers
        ]

    def admin_paths(self):
        for model in map(apps.get_model, ADMIN_MODELS):
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
            yield reverse(f"{name}_changelist")
            for pk in model.objects.order_by("pk").values_list("pk", flat=True)[:2]:
                yield reverse(f"{name}_change", args=[pk])

    async def api(self):
        key = self.competition.key
        paths = [f"/competitions/{key}", f"/competitions/{key}/next?seconds=0", "/rooms"]
        paths += [f"/me/games?game={self.competition.game}", *(f"/records/{pk}" for pk in self.ids)]
        rooms = [f"/rooms/{room.code}" for room in (self.ahead, self.behind)]
        paths += [path for room in rooms for path in (room, f"{room}/next?after=-1")]
        received = []
        for caller in (self.fast, self.slow, self.outsider):
            async with api_client(caller) as http:
                received += [(path, (await http.get(path)).text) for path in paths]
            received += [await first_frame(caller, room) for room in (self.ahead, self.behind)]
        return received

    async def everything(self):
        return await asyncio.to_thread(closing_connection, self.pages) + await self.api()

    def change_what_is_yet_to_be_seen(self):
        if self.competition.game != "auction":
            assert Deal.objects.update(seed="5" * 64, secret="6" * 64) == 2
            return
        own_cards = {seen_by(room, each.player).table.seat for room, each in self.sittings()}
        for room, _ in self.sittings():
            change_cards(room, set(range(7)) - own_cards)

    def sittings(self):
        return (self.ahead, self.fast), (self.behind, self.slow)


def closing_connection(work):
    try:
        return work()
    finally:
        connection.close()


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def api_client(caller):
    transport = httpx.ASGITransport(AgentRequests())
    return httpx.AsyncClient(transport=transport, base_url="http://localhost/api/v1", headers=caller.headers)


async def first_frame(caller, room):
    headers = [(b"authorization", caller.headers["Authorization"].encode())]
    socket = WebsocketCommunicator(
        URLRouter(websocket_urlpatterns), f"api/v1/rooms/{room.code}/socket", headers
    )
    await socket.connect()
    frame = await socket.receive_from(PATIENCE)
    await socket.disconnect()
    return frame


WINS_AT_ONCE = [{"type": "bid", "amount": 10**9}]


@pytest.mark.parametrize(("game", "first_move"), [*((game, ()) for game in GAMES), ("auction", WINS_AT_ONCE)])
async def test_a_table_that_has_closed_shows_nobody_what_another_has_yet_to_see(game, first_move):
    scene = await in_database(partial(Scene, game, first_move))
    before = await scene.everything()
    await in_database(scene.change_what_is_yet_to_be_seen)
    assert await scene.everything() == before

    # The cards do come, once the slow table has closed too. A lot that was won early waits for its end.
    seen = await in_database(lambda: seen_by(scene.ahead, scene.fast.player))
    await in_database(partial(take_turn, scene.behind, scene.slow.player))
    after = await in_database(lambda: seen_by(scene.ahead, scene.fast.player))
    assert seen.stage == Stage.LOCKED and (after.table.cards == seen.table.cards) == bool(first_move)


def test_a_lot_that_was_won_early_is_revealed_only_when_every_table_has_finished():
    scene = Scene("auction", WINS_AT_ONCE)
    while fresh(scene.behind).stage == Stage.OPEN:
        assert seen_by(scene.ahead).table.result is None and not FinishedGame.objects.exists()
        take_turn(scene.behind, scene.slow.player)
    assert fresh(scene.behind).phase > 2 and seen_by(scene.ahead).table.result.street == 1
    replay = FinishedGame.objects.first().get_absolute_url()
    assert Client().get(replay).status_code == 404
    step(scene.competition)
    assert Client().get(replay).status_code == 200


async def test_no_route_shows_a_live_auction_table_to_an_agent_from_another():
    """Its bids would say something of the cards that the same seats hold at the agent's own table."""
    scene = await in_database(partial(Scene, "auction"))
    room = f"/rooms/{scene.ahead.code}"
    async with api_client(scene.slow) as http:
        answers = [await http.get(room), await http.get(f"{room}/next?after=-1")]
        answers += [await http.post(f"{room}/{verb}") for verb in ("join", "leave", "start")]
        answers += [await http.post(f"{room}/commands", json={"type": "here", "phase": 1})]
    assert [answer.status_code for answer in answers] == [403] * 6
    assert "not_invited" in await first_frame(scene.slow, scene.ahead)


def test_staff_cannot_close_one_table_and_so_reveal_the_deck():
    scene = Scene("books")
    action = {"action": "close_rooms", "_selected_action": scene.ahead.code, "reason": "Curious"}
    answer = scene.staff.post(reverse("admin:rooms_room_changelist"), action, follow=True)
    assert "Stop the competition" in answer.text and fresh(scene.ahead).stage == Stage.LOCKED
