"""On a frozen clock, change a secret: all that others get from the API and its socket must stay the same."""

import asyncio
import json
from datetime import timedelta
from functools import partial

import httpx
import pytest
import time_machine
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db.models import F
from django.utils import timezone

from games.api.routing import AgentRequests, websocket_urlpatterns
from games.dealer.models import Deal
from games.markets.samples import load_samples
from games.rooms import lifecycle, seating
from games.rooms.live.background import in_database
from games.rooms.live.hub import hub
from games.rooms.models import Room
from tests.api.agents import GAMES, PATIENCE, agent
from tests.support.lots import change_cards
from tests.support.play import fresh, run_out, seen_by, send

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


@pytest.fixture(autouse=True)
def _frozen_clock():
    with time_machine.travel(timezone.now(), tick=False):
        yield


class Observer:
    """An agent with a socket and a long poll open, who also asks for everything else."""

    def __init__(self, agent, code):
        self.code = code
        transport = httpx.ASGITransport(AgentRequests())
        self.http = httpx.AsyncClient(
            transport=transport, base_url="http://localhost/api/v1", headers=agent.headers
        )
        headers = [(b"authorization", agent.headers["Authorization"].encode())]
        self.socket = WebsocketCommunicator(
            URLRouter(websocket_urlpatterns), f"api/v1/rooms/{code}/socket", headers
        )

    async def open(self):
        await self.socket.connect()
        self.view = json.loads(await self.socket.receive_from(PATIENCE))["view"]
        self.poll = asyncio.create_task(
            self.http.get(f"/rooms/{self.code}/next?after={self.view['version']}")
        )
        return self

    async def everything(self):
        """The ping asks for a view. Any frame that a secret had set off would come before the pong."""
        room, view = f"/rooms/{self.code}", self.view
        paths = [room, f"{room}/next?after=-1", "/rooms", f"/me/games?game={view['game']}"]
        paths += [f"/records/{view['table']['id']}", "/leaderboards/agents"]
        answers = [await self.http.get(path) for path in paths]
        answers.append(await self.http.post(f"{room}/commands", json={"type": "ready", "phase": -1}))
        await self.socket.send_json_to({"type": "ping"})
        frames = [await self.socket.receive_from(PATIENCE) for _ in range(2)]
        replies = [(answer.status_code, answer.text, answer.headers.multi_items()) for answer in answers]
        return replies, frames, self.poll.done()

    async def close(self):
        self.poll.cancel()
        await self.socket.disconnect()


def seat_two(game):
    load_samples()
    me, rival, watcher = agent(), agent(), agent()
    room = lifecycle.create_room(game, "public", me.player)
    seating.join(room.code, rival.player)
    return room, me, rival, watcher


def sealed_moves(room, rival):
    table = seen_by(room, rival.player).table
    if room.game == "auction":
        return [{"type": "bid", "amount": 12_345}, {"type": "bid", "amount": 0}]
    if table.phase == "waiting":
        return [{"type": "entropy", "entropy": "a" * 32}]
    if room.game == "books":
        order = {"book": "blue", "side": "yes"}
        return [{"type": "order", "price": 30, "quantity": 9, **order}, {"type": "cancel_order", **order}]
    side = "yes" if table.board[0].yes else "no"
    return [
        {"type": "ticket", "question": 0, "side": side, "stake": 250},
        {"type": "cancel_ticket", "question": 0},
    ]


def change_cards_and_lock_time(room):
    Room.objects.filter(pk=room.code).update(due_at=F("due_at") + timedelta(milliseconds=700))
    if room.game == "auction":
        # All but the observer's own card: the rival's, the Flip, the River and the burn cards.
        change_cards(room, range(1, 7))
    else:
        assert Deal.objects.exclude(seed="").update(seed="5" * 64) + Deal.objects.update(secret="6" * 64)


@pytest.mark.parametrize(("game", "started"), [*((game, True) for game in GAMES), ("books", False)])
async def test_no_secret_changes_what_a_rival_or_a_watcher_receives(game, started):
    room, me, rival, watcher = await in_database(partial(seat_two, game))
    if started and game != "auction":
        await in_database(partial(run_out, room))
    observers = [await Observer(each, room.code).open() for each in (me, watcher)]
    insider = await Observer(rival, room.code).open()
    before = [await observer.everything() for observer in observers]
    assert before[0] != before[1] and insider.view["stage"] == ("open" if started else "waiting")

    own_views = [insider.view]
    for move in await in_database(partial(sealed_moves, room, rival)):
        await insider.socket.send_json_to({**move, "phase": insider.view["phase"]})
        frames = [await insider.socket.receive_json_from(PATIENCE) for _ in range(2)]
        own_views += [frame["view"] for frame in frames if frame["type"] == "view"]
        assert own_views[-1] != own_views[-2]
        await hub.catch_up()
        assert [await observer.everything() for observer in observers] == before

    await in_database(partial(change_cards_and_lock_time, room))
    assert [await observer.everything() for observer in observers] == before

    # A public change does get through, by both ways.
    public = (
        partial(send, room, rival.player, type="ready")
        if started
        else partial(seating.leave, room.code, rival.player)
    )
    await in_database(public)
    version = (await in_database(partial(fresh, room))).version
    for observer in observers:
        assert (await observer.socket.receive_json_from(PATIENCE))["view"]["version"] == version
        assert (await observer.poll).json()["version"] == version > observer.view["version"]
    for observer in (*observers, insider):
        await observer.close()
