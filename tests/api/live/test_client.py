import json
import socket
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.server import serve

from games.client import Client, PlaceBid, Refusal, Unreachable, links, play
from games.client.turns import Turns
from games.rooms import lifecycle, seating
from games.rooms.actions import act
from games.rules.polyzoa.proof import SendEntropy
from tests.api.agents import agent, example
from tests.support.play import private_room, run_out, seen_by

pytestmark = pytest.mark.one_database


def test_after_losing_the_server_it_decides_again_and_replays_nothing(site, ada):
    room = private_room(ada.player, agent().player, pace="when_ready", clock_seconds=120)
    streets = []

    def strategy(view):
        streets.append(view.street)
        if len(streets) == 1:
            site.kill()
            run_out(room)
            site.start()
            return [PlaceBid(111)]
        return [PlaceBid(222)]

    with ada.client(site) as client:
        [outcome] = play(client, "auction", strategy, room=room.code)
        assert client.record(outcome.id)["streets"] == [[], [{"seat": 0, "amount": 222}]]
    assert streets == [1, 2]


@pytest.mark.parametrize("transport", ["http", "socket"])
def test_a_turn_cut_short_is_decided_again_in_the_same_phase(site, ada, monkeypatch, transport):
    bids, write, request = [], links.Socket._write, httpx.Client.request

    def timing_out(http, *arguments, **options):
        if options.get("json", {}).get("amount") == 1:
            raise httpx.WriteTimeout("timed out")
        return request(http, *arguments, **options)

    def dropping(link, message):
        if message.get("amount") == 1:
            link._connection.close()
        write(link, message)

    def strategy(view):
        bids.append((view.street, view.my_bid))
        return [PlaceBid(10**8), PlaceBid(1)] if len(bids) == 1 else []

    monkeypatch.setattr(links.Socket, "_write", dropping)
    monkeypatch.setattr(httpx.Client, "request", timing_out)
    with ada.client(site) as client:
        [outcome] = play(client, "auction", strategy, transport=transport)
    assert bids == [(1, None), (1, 10**8)] and outcome.view.table.result.price == 10**8


def test_faults_are_reported_and_play_goes_on(site, ada, caplog):
    turns = iter(
        [
            lambda: 1 / 0,
            lambda: None,
            lambda: [PlaceBid(object())],
            lambda: [PlaceBid(-1), PlaceBid(10**8)],
        ]
    )
    with ada.client(site) as client:
        outcomes = play(client, "auction", lambda view: next(turns, list)(), games=4)
    faults = [fault for outcome in outcomes for fault in outcome.faults]
    for fault, words in zip(faults, ["ZeroDivisionError", "not None", "object", "(bad_amount)"], strict=True):
        assert words in fault and fault in caplog.text
    assert 10**8 in [outcome.view.table.result.price for outcome in outcomes]


def test_it_waits_as_long_as_a_429_says_and_never_resends_a_command_in_doubt(monkeypatch):
    answers = [
        httpx.Response(429, headers={"Retry-After": "7"}),
        httpx.Response(200, json={"id": 1, "name": "Ada", "kind": "agent"}),
        httpx.Response(503),
    ]
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    with Client("http://127.0.0.1", "token") as client:
        monkeypatch.setattr(client._http, "request", lambda *arguments, **options: answers.pop(0))
        assert client.me().name == "Ada"
        with pytest.raises(Unreachable):
            client.act("room", 1, PlaceBid(1))
    assert pauses == [7]


def test_the_socket_waits_out_its_rate_limit_and_notices_silence(monkeypatch):
    heard, pauses = [], []

    def slow_down_then_fall_silent(connection):
        for answer in ({"type": "refused", "code": "too_fast"}, {"type": "ack"}):
            heard.append(json.loads(connection.recv()))
            connection.send(json.dumps(answer))
        heard.extend(map(json.loads, connection))

    monkeypatch.setattr(links, "time", SimpleNamespace(sleep=pauses.append))
    with serve(slow_down_then_fall_silent, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with Client(f"http://127.0.0.1:{server.socket.getsockname()[1]}", "token") as client:
            link = links.Socket(client, "room")
            link.send(3, PlaceBid(5))
            monkeypatch.setattr(links, "HEARTBEAT_SECONDS", 0)
            with pytest.raises(Unreachable, match="silent"):
                link.next_view()
            link.close()
    assert heard[:2] == [{"type": "bid", "amount": 5, "phase": 3}] * 2 and pauses == [1]


def test_it_starts_its_private_room_once_that_is_full(site, ada):
    with ada.client(site) as client:
        code = client.create_room("auction", "private", capacity=2).code
        client.add_bot(code, "steady")
        with pytest.raises(Refusal, match="plays auction, not books"):
            play(client, "books", example("books"), room=code)
        [outcome] = play(client, "auction", example("auction"), room=code)
    assert [player.name for player in outcome.view.players] == [ada.player.name, "Steady"]


def test_a_wrong_address_fails_at_once():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with (
            Client(f"http://127.0.0.1:{closed.getsockname()[1]}", "token") as client,
            pytest.raises(Unreachable),
        ):
            client.me()


@pytest.mark.parametrize("tampering", [{}, {"secret": "0" * 64}, {"entropy": ("0" * 32,)}])
def test_it_notices_a_proof_that_differs_from_what_it_saw(db, tampering):
    class Direct:
        def send(self, phase, command):
            assert isinstance(command, SendEntropy)
            act(room.code, player.pk, phase, command)

    player = agent().player
    room = private_room(player, game="books", start=False)
    turns = Turns(Direct(), example("books"))
    turns.take(seen_by(room, player))
    seating.leave(room.code, player)
    seating.join(room.code, player)
    turns.take(seen_by(room, player))
    lifecycle.start(room.code, player)
    lifecycle.close(room.code)
    table = seen_by(room, player).table
    turns.check_proof(replace(table, proof=replace(table.proof, **tampering)))
    assert len(turns.faults) == len(tampering)
