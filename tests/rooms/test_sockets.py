import asyncio

import pytest
from channels.db import database_sync_to_async as sync
from django.db.models import F

from accounts.access import close_sockets
from accounts.models import Player
from accounts.players import rename
from games.rooms.live.hub import hub
from games.rooms.live.socket import RECONNECT, REFUSED
from games.rooms.models import Room
from tests.support.frames import PATIENCE, Socket
from tests.support.play import fresh, member, private_room, run_out


@pytest.fixture
def player(transactional_db):
    return member()


@pytest.fixture
def room(player):
    return private_room(player, member(), clock_seconds=120)


async def close_code(socket):
    while (message := await socket.receive_output(PATIENCE))["type"] != "websocket.close":
        pass
    return message["code"]


async def test_a_bid_is_acknowledged_and_reaches_the_seats_other_tab(room, player):
    async with Socket(room.code, player) as tab, Socket(room.code, player) as other:
        await other.next("view")
        assert await tab.ask(type="bid", amount=4200, phase=room.phase) == {"type": "ack", "id": 1}
        assert "Your bid of $42 is in" in (await other.next("own"))["html"]


async def test_a_seat_that_moves_without_pause_sees_its_last_move_at_the_next_pulse(
    room, player, monkeypatch
):
    monkeypatch.setattr("games.rooms.live.hub.ECHO_BURST", 0)
    async with Socket(room.code, player) as socket:
        await socket.next("view")
        for amount in (100, 200):
            await socket.send_json_to({"type": "bid", "amount": amount, "phase": room.phase})
            assert (await socket.next())["type"] == "ack"
        await hub.catch_up()
        assert "Your bid of $2 is in" in (await socket.next())["html"]


async def test_a_watcher_sees_the_game_move_and_cannot_act(room):
    async with Socket(room.code) as watcher:
        await watcher.next("view")
        await sync(run_out)(room)
        assert (await watcher.next("view"))["phase"] == room.phase + 1
        assert (await watcher.ask(type="bid", amount=1, phase=2))["code"] == "not_seated"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("not json", "bad_message"),
        ("[1]", "bad_message"),
        ("[" * 1999, "bad_message"),
        ('{"type": "bid", "amount": 1}', "bad_command"),
        ('{"type": "typed_bid", "text": "\\ud800", "phase": 1}', "unknown_command"),
        ("x" * 2001, "too_large"),
    ],
    ids=range(6),
)
async def test_a_bad_message_is_refused_and_the_socket_lives_on(room, player, text, code):
    async with Socket(room.code, player) as socket:
        await socket.send_to(text)
        assert (await socket.next("refused"))["code"] == code
        assert (await socket.ask(type="bid", amount=1, phase=room.phase))["type"] == "ack"


async def test_a_flood_is_refused(room, player, settings):
    settings.SOCKET_MESSAGE_BURST, settings.SOCKET_MESSAGES_PER_SECOND = 2, 0
    async with Socket(room.code, player) as socket:
        replies = [await socket.ask(type="ping") for _ in range(3)]
    assert [reply.get("code") for reply in replies] == [None, None, "too_fast"]


@pytest.mark.parametrize("limit", ["SOCKETS_PER_PLAYER", "SOCKETS_PER_ADDRESS"])
async def test_sockets_are_limited(room, player, settings, limit):
    setattr(settings, limit, 1)
    async with Socket(room.code, player) as first:
        await first.next("view")
        async with Socket(room.code, player) as second:
            assert (await second.next())["code"] == "too_many_sockets"
            assert await close_code(second) == REFUSED
    async with Socket(room.code, player) as later:
        assert (await later.next())["type"] == "view"


async def test_a_lost_push_is_made_good(room):
    async with Socket(room.code) as watcher:
        await watcher.next("view")
        await sync(Room.objects.update)(version=F("version") + 1)
        await hub.catch_up()
        assert (await watcher.next("view"))["version"] == room.version + 1
        await watcher.send_json_to({"type": "ping", "version": room.version})
        assert (await watcher.next("view"))["version"] == room.version + 1


async def test_a_socket_does_not_outlive_its_players_access(room, player):
    async with Socket(room.code, player) as socket:
        await socket.next("view")
        await sync(close_sockets)(player)
        assert await close_code(socket) == RECONNECT
    async with Socket(room.code, player) as socket:
        await socket.next("view")
        await sync(Player.objects.update)(access_epoch=F("access_epoch") + 1)
        await hub.note_presence()
        assert await close_code(socket) == RECONNECT


async def test_a_new_name_is_pushed_at_once_and_the_same_name_is_no_news(room, player):
    async with Socket(room.code) as watcher:
        await watcher.next("view")
        # As the admin's form does before it saves.
        player.name = "Marlow"
        for _ in range(2):
            await sync(rename)(player, "Marlow")
        assert "Marlow" in (await watcher.next("view"))["html"]
    assert (await sync(fresh)(room)).version == room.version + 1


async def test_a_flood_on_one_socket_does_not_shut_out_another(room):
    async with Socket(room.code) as flood, Socket(room.code) as other:
        await asyncio.gather(flood.next("view"), other.next("view"))
        for _ in range(1000):
            flood.input_queue.put_nowait({"type": "websocket.receive", "text": "{}"})
        assert await other.ask(type="ping") == {"type": "pong"}
        assert flood.input_queue.qsize() > 900
