from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.auction.game import AuctionGame
from games.rooms import clock, health, lifecycle, outages, tasks
from games.rooms.models import Room
from games.rooms.phases import HELD_CLOCK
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


def test_a_deadline_is_queued_once_and_again_if_that_task_was_lost(time, monkeypatch):
    room, queued = private_room(guest(), guest()), []
    monkeypatch.setattr(
        tasks.advance, "apply_async", lambda _, eta, **__: queued.append(eta - timezone.now())
    )
    time.move_to(room.due_at - 2.5 * SECOND)
    for _ in range(4):
        tasks.sweep()
        time.shift(SECOND)
    assert queued == [1.5 * SECOND, -0.5 * SECOND]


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
