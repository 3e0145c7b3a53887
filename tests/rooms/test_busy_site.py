"""What keeps one player's, or one program's, load from delaying everyone else."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from threading import Event

import pytest
from channels.db import database_sync_to_async as sync
from django.db import connection, transaction
from django.utils import timezone

from games.rooms import outages
from games.rooms.live import reports
from games.rooms.live.background import gives_way, in_database
from games.rooms.live.browser import BrowserSocket
from games.rooms.locking import RoomBusy, locked, without_waiting
from games.rooms.models import Room, WebProcess
from games.rooms.news import announced
from games.rooms.outages import Report
from games.rules.refusal import Refusal
from tests.support.eventually import PATIENCE_SECONDS, eventually
from tests.support.frames import Socket
from tests.support.lots import lot_in
from tests.support.play import bid, fresh, guest, private_room, refused
from tests.support.racing import race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ana():
    return guest()


@pytest.fixture
def room(ana):
    return private_room(ana, guest(), clock_seconds=120)


def keeps_prepared_statements(work):
    """Runs `work` on a new connection, because the tests' own prepares nothing."""

    def run():
        connection.connection.prepare_threshold = 5
        connection.connection.execute("SELECT 'kept'", prepare=True)
        work()
        rows = connection.connection.execute("SELECT statement FROM pg_prepared_statements").fetchall()
        return ("SELECT 'kept'",) in rows

    return race(run) == [True]


@pytest.mark.postgres
def test_a_refused_move_keeps_the_connections_prepared_statements(room, ana):
    def bid_badly():
        with refused("bad_amount"):
            bid(room, ana, -1)

    assert keeps_prepared_statements(bid_badly)


@pytest.mark.postgres
def test_a_busy_room_keeps_the_connections_prepared_statements(room):
    def try_the_lock():
        with without_waiting(), pytest.raises(RoomBusy), locked(room.code):
            pass

    with locked(room.code):
        assert keeps_prepared_statements(try_the_lock)


def test_a_refusal_undoes_what_was_written_before_it(room):
    with refused("no"), locked(room.code, durable=True):
        Room.objects.update(clock_seconds=7)
        raise Refusal("no", "No.")
    assert fresh(room).clock_seconds == 120


def test_viewers_are_told_before_other_work_that_follows_the_commit(room):
    events = []

    def listen(**_):
        events.append("push")

    announced.connect(listen)
    with locked(room.code) as held:
        transaction.on_commit(lambda: events.append("other work"))
        held.mark_changed()
    announced.disconnect(listen)
    assert events == ["push", "other work"]


def test_a_report_covers_a_deadline_unless_an_earlier_move_for_that_room_is_waiting(room):
    before, deadline = timezone.now(), room.due_at
    assert Report(deadline).covers(room.code, deadline)
    assert Report(deadline, {"other": before}).covers(room.code, deadline)
    assert not Report(deadline, {room.code: before}).covers(room.code, deadline)
    assert not Report(before).covers(room.code, deadline)


@asynccontextmanager
async def slow_queries(count, *, from_programs):
    """Database work that lasts as long as the block does."""
    may_end = Event()

    async def work():
        gives_way.set(from_programs)
        await in_database(lambda: may_end.wait(2 * PATIENCE_SECONDS))

    tasks = [asyncio.create_task(work()) for _ in range(count)]
    await asyncio.sleep(0)  # Lets each of them ask for a thread.
    try:
        yield
    finally:
        may_end.set()
        await asyncio.gather(*tasks)


@pytest.mark.postgres
async def test_programs_leave_a_thread_for_people(room, ana, settings):
    async with slow_queries(3 * settings.DATABASE_THREADS, from_programs=True):
        await in_database(lambda: bid(room, ana, 100))
    assert await sync(lambda: lot_in(room).auction.bid_of(0))() == 100


@pytest.mark.postgres
async def test_a_crowd_that_is_connecting_leaves_a_thread_for_moves(room, ana, settings, monkeypatch):
    may_end, connecting = Event(), []
    monkeypatch.setattr(
        BrowserSocket, "identify", lambda _: connecting.append(1) or (may_end.wait(30) and None)
    )
    async with AsyncExitStack() as sockets:
        sockets.callback(may_end.set)
        crowd = [
            await sockets.enter_async_context(Socket(room.code)) for _ in range(settings.DATABASE_THREADS)
        ]
        await sync(eventually)(lambda: connecting)
        await in_database(lambda: bid(room, ana, 100))
        assert len(connecting) < len(crowd)
        may_end.set()
        await asyncio.gather(*(socket.next("view") for socket in crowd))


@pytest.mark.postgres
async def test_reports_go_out_while_every_database_thread_is_taken(settings):
    async with slow_queries(settings.DATABASE_THREADS, from_programs=False):
        reporting = asyncio.create_task(reports.keep_reporting())
        assert await sync(eventually)(WebProcess.objects.filter(pk=outages.PROCESS_ID).exists)
        reporting.cancel()
