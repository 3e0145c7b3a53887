"""On a real server, one slow thing stays one slow thing."""

import json
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close, Frame, Opcode
from websockets.sync.client import connect

from games.rooms.models import Room
from tests.api.agents import PATIENCE, agent, frame, socket_url
from tests.support.eventually import eventually
from tests.support.lots import lot_in
from tests.support.play import fresh, private_room


@contextmanager
def lock_held(*rooms):
    """On SQLite this stalls the whole database."""
    with transaction.atomic():
        list(Room.objects.select_for_update().filter(pk__in=[room.code for room in rooms]))
        yield


def table_of(count):
    agents = [agent() for _ in range(count)]
    return private_room(*(each.player for each in agents)), agents


def bid(room, amount):
    return json.dumps({"type": "bid", "amount": amount, "phase": room.phase})


def test_bids_sent_in_time_count_although_the_database_answers_after_the_deadline(site):
    room, (ana, ben) = table_of(2)
    http = HTTPConnection(urlsplit(site.url).netloc, timeout=PATIENCE)
    with ana.socket(site, room.code) as socket, closing(http):
        frame(socket, "view")
        with lock_held(room):
            socket.send(bid(room, 100))
            socket.send(bid(room, 300))
            http.request("POST", f"/api/v1/rooms/{room.code}/commands", bid(room, 200), ben.headers)
            now = timezone.now()
            Room.objects.update(closes_at=now, due_at=now)
            time.sleep(0.3)
        assert [frame(socket, "ack", "refused")["type"] for _ in range(2)] == ["ack", "ack"]
        assert http.getresponse().status == 200
        eventually(lambda: fresh(room).phase > room.phase)
    assert sorted(each.amount for each in lot_in(room).auction.closed[0]) == [200, 300]


@pytest.mark.postgres
def test_moves_that_wait_for_held_locks_hold_up_no_other_room(site):
    *stuck, sound = table_of(4), table_of(2), table_of(2)
    with ExitStack() as stack:

        def sockets_at(room, agents):
            opened = [stack.enter_context(each.socket(site, room.code)) for each in agents]
            return [(room, socket) for socket in opened if frame(socket, "view")]

        waiting, free = [seat for table in stuck for seat in sockets_at(*table)], sockets_at(*sound)
        with lock_held(*(room for room, _ in stuck)):
            for room, socket in waiting + free:
                socket.send(bid(room, 100))
            assert [frame(socket, "ack", "refused")["type"] for _, socket in free] == ["ack"] * 2
        assert [frame(socket, "ack", "refused")["type"] for _, socket in waiting] == ["ack"] * 6


def test_a_client_that_stops_reading_is_dropped(site):
    room, (ana, _) = table_of(2)
    # Each is refused with its long id, so these replies come to 40 MB.
    message = json.dumps({"id": "x" * 1900})
    with (
        connect(socket_url(site, room.code), additional_headers=ana.headers, max_queue=1) as socket,
        pytest.raises(ConnectionClosed),
    ):
        for _ in range(20_000):
            socket.send(message)
        # The server may still be working through them.
        eventually(lambda: socket.send(message))
        for _ in range(20_000):
            socket.recv(PATIENCE)


def test_a_page_closed_in_mid_push_logs_nothing(site):
    room, (ana, _) = table_of(2)
    earlier = site.web.output()
    ping, close = Frame(Opcode.TEXT, b'{"type": "ping"}'), Frame(Opcode.CLOSE, Close(1001, "").serialize())
    with ana.socket(site, room.code) as socket:
        frame(socket, "view")
        socket.socket.sendall(ping.serialize(mask=True) + close.serialize(mask=True))
        with pytest.raises(ConnectionClosed):
            frame(socket, "nothing")
    # Daphne looks for a failed application once a second.
    time.sleep(1.2)
    assert site.web.output() == earlier
