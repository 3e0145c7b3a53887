from datetime import timedelta

import pytest
import time_machine

from games.rooms import clock, seating
from games.rooms.actions import act
from games.rooms.models import Pace, Stage
from tests.support.play import bid, fresh, guest, private_room, refused, run_out, seen_by, send

pytestmark = pytest.mark.django_db
INSTANT = timedelta(microseconds=1)


@pytest.fixture
def ana():
    return guest()


@pytest.fixture
def ben():
    return guest()


def test_the_stored_deadline_decides_however_late_the_timer_is(ana, ben):
    room = private_room(ana, ben)
    assert room.due_at - room.opened_at == timedelta(seconds=30)
    with time_machine.travel(room.due_at - INSTANT, tick=False):
        bid(room, ana, 100)
        clock.advance(room.code)
        assert fresh(room).phase == room.phase
    with time_machine.travel(room.due_at, tick=False), refused("too_late"):
        bid(room, ben, 200)
    with time_machine.travel(room.due_at + timedelta(hours=1), tick=False):
        clock.advance(room.code)
        assert seen_by(room).table.result.price == 100
        assert seen_by(room).remaining_ms == 18_000


def test_a_command_counts_only_in_the_phase_it_names(ana, ben):
    room = private_room(ana, ben)
    run_out(room)
    for phase in (room.phase, room.phase + 2):
        with refused("wrong_phase"):
            act(room.code, ana.pk, phase, {"type": "bid", "amount": 100})
    assert seen_by(room, ana).table.my_bid is None


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "bid", "amount": -1}, "bad_amount"),
        ({"type": "bid", "amount": 10**30}, "bid_too_large"),
        ({"type": "bid", "amount": 2.5}, "bad_command"),
        ({"type": "bid", "amount": True}, "bad_command"),
        ({"type": "bid", "amount": "5"}, "bad_command"),
        ({"type": "bid"}, "bad_command"),
        ({"type": "typed_bid", "text": "1.250"}, "bad_amount"),
        ({"type": "typed_bid", "text": "-5"}, "bad_amount"),
        ({"type": "typed_bid", "text": "lots"}, "bad_amount"),
        ({"type": "typed_bid", "text": "999999"}, "confirm_bid"),
        ({"type": "fold"}, "unknown_command"),
        ({"type": ["bid"]}, "unknown_command"),
        ({}, "unknown_command"),
        ({"type": "ready"}, "timed_room"),
    ],
)
def test_a_refused_command_leaves_the_standing_bid(ana, ben, command, code):
    room = private_room(ana, ben)
    bid(room, ana, 700)
    with refused(code):
        send(room, ana, **command)
    assert seen_by(room, ana).table.my_bid == 700


@pytest.mark.parametrize(("text", "cents"), [("250", 25000), ("$1,250.50", 125050), (" 99.5 ", 9950)])
def test_amounts_as_people_type_them(ana, ben, text, cents):
    room = private_room(ana, ben)
    send(room, ana, type="typed_bid", text=text, confirmed=True)
    assert seen_by(room, ana).table.my_bid == cents


def test_only_a_seat_can_act(ana, ben):
    with refused("not_seated"):
        bid(private_room(ana, ben), guest(), 100)


def test_when_ready_waits_for_everyone_present(ana, ben):
    room = private_room(ana, ben, pace=Pace.WHEN_READY)
    bid(room, ana, 100)
    bid(room, ben, 100)
    send(room, ana, type="ready")
    assert [player.id for player in seen_by(room).awaited] == [ben.pk]
    send(room, ana, type="ready", ready=False)
    send(room, ben, type="ready")
    assert seen_by(room).table.street == 1
    send(room, ana, type="ready")
    assert seen_by(room).table.street == 2
    assert not any(player.ready for player in seen_by(room).players)


def test_an_absent_seat_holds_nobody_up_until_it_acts_again(ana, ben):
    room = private_room(ana, ben, pace=Pace.WHEN_READY)
    send(room, ana, type="ready")
    run_out(room)
    assert [player.away for player in seen_by(room).players] == [False, True]
    send(room, ana, type="ready")
    assert seen_by(room).table.street == 3
    bid(room, ben, 5)
    send(room, ana, type="ready")
    assert fresh(room).stage == Stage.OPEN


def test_with_everyone_absent_the_clock_runs_in_full(ana, ben):
    room = run_out(private_room(ana, ben, pace=Pace.WHEN_READY))
    send(room, ana, type="ready", ready=False)
    assert fresh(room).due_at == room.due_at


def test_a_leaver_is_not_waited_for(ana, ben):
    room = private_room(ana, ben, pace=Pace.WHEN_READY)
    send(room, ana, type="ready")
    bid(room, ben, 0)
    seating.leave(room.code, ben)
    clock.advance(room.code)
    assert seen_by(room).table.street == 2


def test_a_pause_keeps_the_time_left_and_still_takes_bids(ana, ben):
    room = private_room(ana, ben)
    with time_machine.travel(room.due_at - timedelta(seconds=12), tick=False) as traveller:
        clock.pause(room.code)
        traveller.shift(timedelta(minutes=5))
        clock.advance(room.code)
        bid(room, ana, 100)
        assert (seen_by(room).paused, seen_by(room).remaining_ms) == (True, 12_000)
        clock.resume(room.code)
        traveller.shift(timedelta(seconds=2))
        assert (seen_by(room).phase, seen_by(room).remaining_ms) == (room.phase, 10_000)
