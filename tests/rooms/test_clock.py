from contextlib import ExitStack
from datetime import timedelta
from threading import Event

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from config.celery import STEPS_AT_ONCE, app
from games.auction import flow
from games.auction.game import AuctionGame
from games.rooms import clock, health, lifecycle, outages, tasks, timers
from games.rooms.locking import locked
from games.rooms.models import Room
from games.rooms.phases import HELD_CLOCK, move_clock
from games.rooms.threads import _database_threads, background_loop, recheck_connections
from tests.support.eventually import eventually
from tests.support.play import bid, fresh, guest, make_due, private_room, seen_by

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


@pytest.fixture
def time():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def stay_up(time, seconds):
    for _ in range(seconds):
        time.shift(SECOND)
        outages.note_web_is_up(timezone.now())


def test_a_street_that_an_outage_interrupted_gets_a_full_clock_and_keeps_its_bids(time):
    ana = guest()
    room = private_room(ana, guest())
    bid(room, ana, 900)
    Room.objects.update(due_at=room.closes_at + SECOND)
    stay_up(time, 10)
    time.shift(60 * SECOND)
    clock.advance(room.code)
    assert fresh(room).phase == room.phase

    outages.note_web_is_up(timezone.now())
    clock.advance(room.code)
    view = seen_by(room, ana)
    assert (view.phase, view.remaining_ms, view.table.my_bid) == (room.phase, 30_000, 900)
    assert view.version > room.version
    assert fresh(room).due_at - fresh(room).closes_at == SECOND


@pytest.mark.parametrize(("gap", "remaining_ms"), [(5, 24_000), (6, 30_000)])
def test_only_a_gap_of_over_five_seconds_is_an_outage(time, gap, remaining_ms):
    room = private_room(guest(), guest())
    stay_up(time, 1)
    time.shift(gap * SECOND)
    outages.note_web_is_up(timezone.now())
    assert seen_by(room).remaining_ms == remaining_ms


def test_a_held_clock_that_ran_out_in_an_outage_is_held_again(time):
    room = lifecycle.practise("auction", guest())
    stay_up(time, 1)
    time.shift(2 * HELD_CLOCK)
    outages.note_web_is_up(timezone.now())
    assert fresh(room).due_at == timezone.now() + HELD_CLOCK


def test_a_late_timer_is_no_outage(time):
    room = private_room(guest(), guest())
    stay_up(time, 45)
    assert health.clock_lateness() == 15 * SECOND
    clock.advance(room.code)
    assert fresh(room).phase == room.phase + 1


def test_an_outage_after_the_deadline_does_not_reopen_the_street(time):
    room = private_room(guest(), guest())
    stay_up(time, 31)
    time.shift(60 * SECOND)
    outages.note_web_is_up(timezone.now())
    clock.advance(room.code)
    assert fresh(room).phase == room.phase + 1


def test_the_sweep_looks_two_seconds_ahead(time):
    room = private_room(guest(), guest())
    assert not health.clock_is_alive()
    assert clock.sweep(room.due_at - 3 * SECOND) == []
    assert clock.sweep(room.due_at - 2 * SECOND) == [(room.code, room.due_at)]
    assert health.clock_is_alive()


@pytest.fixture
def queued(monkeypatch):
    """What the sweep sends to the broker: seconds until each task's first deadline, and its rooms."""
    sent = []

    def note_deadlines(arguments, expires):
        [deadlines] = arguments
        assert expires > max(deadlines[-1][1], timezone.now()) + SECOND
        sent.append(((deadlines[0][1] - timezone.now()) / SECOND, [code for code, _ in deadlines]))

    monkeypatch.setattr(tasks.advance, "apply_async", note_deadlines)
    return sent


def rooms_due_in(*seconds):
    rooms = [private_room(guest(), guest()) for _ in seconds]
    for room, wait in zip(rooms, seconds, strict=True):
        Room.objects.filter(pk=room.code).update(due_at=timezone.now() + wait * SECOND)
    return [room.code for room in rooms]


def test_a_deadline_is_queued_once_and_again_if_that_task_was_lost(time, queued):
    rooms = rooms_due_in(2.5)
    for _ in range(4):
        tasks.sweep()
        time.shift(SECOND)
    assert queued == [(1.5, rooms), (-0.5, rooms)]


def test_a_deadline_that_appears_close_by_is_queued_by_the_next_sweep(time, queued):
    tasks.sweep()
    time.shift(SECOND)
    rooms = rooms_due_in(0.5)
    tasks.sweep()
    assert queued == [(0.5, rooms)]


def test_deadlines_share_a_task_until_there_are_too_many_for_one(time, queued, monkeypatch):
    monkeypatch.setattr(tasks, "DEADLINES_PER_TASK", 2)
    late, first, second, third = rooms_due_in(-1, 0.25, 0.5, 1)
    tasks.sweep()
    assert queued == [(-1, [late, second]), (0.25, [first, third])]


def phases():
    return dict(Room.objects.values_list("code", "phase"))


@pytest.mark.django_db(transaction=True)
def test_a_shared_task_waits_for_each_deadline_and_takes_its_step(time):
    first, second = rooms_due_in(0.05, 0.1)
    tasks.advance(clock.sweep(timezone.now()))
    time.shift(0.05)
    eventually(lambda: phases() == {first: 2, second: 1})
    time.shift(0.05)
    eventually(lambda: phases() == {first: 2, second: 2})


@pytest.mark.django_db(transaction=True)
def test_a_deadline_that_is_set_close_by_needs_no_sweep():
    room = private_room(guest(), guest())
    timers.run_on(background_loop())
    with locked(room.code) as held:
        move_clock(held, timezone.now() + SECOND / 20 - held.due_at)
    eventually(lambda: phases() == {room.code: 2})


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_room_whose_lock_is_stuck_holds_up_no_other(time, settings):
    *stuck, sound = rooms_due_in(*[0] * (settings.DATABASE_THREADS + 1))
    with ExitStack() as locks:
        for code in stuck:
            locks.enter_context(locked(code))
        tasks.advance([(code, timezone.now()) for code in (*stuck, sound)])
        eventually(lambda: phases() == {**dict.fromkeys(stuck, 1), sound: 2})
    eventually(lambda: set(phases().values()) == {2})


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_deal_that_hangs_holds_up_no_other_deal(settings, monkeypatch):
    hanging, sound = rooms = [private_room(guest(), guest(), start=False) for _ in range(2)]
    deal, has_hung, may_go_on = flow.deal_next, Event(), Event()

    def hang(game, room, now):
        if room == hanging:
            has_hung.set()
            may_go_on.wait(30)
        deal(game, room, now)

    # As in a worker, but with this process's own pool of threads.
    _database_threads()
    settings.DATABASE_THREADS = STEPS_AT_ONCE
    monkeypatch.setattr(flow, "deal_next", hang)
    try:
        for room in rooms:
            Room.objects.filter(pk=room.pk).update(due_at=timezone.now())
            tasks.advance([(room.code, timezone.now())])
            assert has_hung.wait(30)
        eventually(lambda: phases() == {hanging.code: 0, sound.code: 1})
    finally:
        may_go_on.set()
    eventually(lambda: set(phases().values()) == {1})


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_quick", [True, False])
def test_steps_that_hang_hold_up_no_other_room(time, settings, monkeypatch, is_quick):
    *hanging, sound = rooms_due_in(*[0] * (2 if is_quick else settings.DATABASE_THREADS + 1))
    step, has_hung, may_go_on = AuctionGame.step, Event(), Event()

    def hang(game, room, now):
        if room.code in hanging:
            has_hung.set()
            may_go_on.wait(30)
        step(game, room, now)

    monkeypatch.setattr(AuctionGame, "step", hang)
    monkeypatch.setattr(AuctionGame, "has_quick_step", lambda game, room: is_quick or room.code == sound)
    tasks.advance([(code, timezone.now()) for code in hanging])
    try:
        assert has_hung.wait(30)
        tasks.advance([(sound, timezone.now())])
        eventually(lambda: phases() == {**dict.fromkeys(hanging, 1), sound: 2})
    finally:
        may_go_on.set()
    eventually(lambda: set(phases().values()) == {2})


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_no_step_is_put_off_by_a_connection_that_died_while_idle(time):
    rooms = rooms_due_in(0, 0, 0)
    for phase in (2, 3):
        Room.objects.update(due_at=timezone.now())
        tasks.advance([(code, timezone.now()) for code in rooms])
        eventually(lambda phase=phase: set(Room.objects.values_list("phase", "retry_at")) == {(phase, None)})
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
    recheck_connections()


def test_a_room_that_raises_is_put_off_without_moving_its_deadline(time, monkeypatch, caplog):
    broken, sound = private_room(guest(), guest()), private_room(guest(), guest())
    make_due(broken)
    make_due(sound)
    due_at = fresh(broken).due_at
    with monkeypatch.context() as patch:
        patch.setattr(AuctionGame, "step", lambda *_: 1 / 0)
        clock.advance(broken.code)
    assert broken.code in caplog.text
    assert [code for code, _ in clock.sweep(timezone.now())] == [sound.code]
    assert (broken.code, due_at) in clock.sweep(timezone.now() + clock.RETRY_AFTER)


def test_every_periodic_job_is_a_task_on_the_jobs_queue_and_runs_on_an_empty_site(settings, caplog):
    for job in settings.PERIODIC_JOBS:
        task = app.tasks[settings.CELERY_BEAT_SCHEDULE[job]["task"]]
        assert app.amqp.router.route({}, task.name)["queue"].name == "jobs"
        task()
    assert app.amqp.router.route({}, tasks.advance.name)["queue"].name == "celery"
    assert "failed" not in caplog.text
