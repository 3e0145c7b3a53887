"""A move that reached a web process in time counts, whatever then holds it up."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.rooms import clock, deadlines, outages
from games.rooms.actions import act
from games.rooms.live.arrivals import Arrivals
from games.rooms.models import WebProcess
from games.rooms.outages import Report
from tests.support.lots import lot_in
from tests.support.play import fresh, guest, private_room, refused, seen_by

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


@pytest.fixture
def time():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def ana():
    return guest()


@pytest.fixture
def room(time, ana):
    return private_room(ana, guest(), clock_seconds=10)


def report(process, **fields):
    now = timezone.now()
    outages.note_web_is_up(now, Report(now, **fields), process)


def run(time, seconds, **players_by_process):
    for _ in range(seconds):
        time.shift(SECOND)
        for process, players in players_by_process.items():
            report(process, players=players)


def closes(room):
    clock.advance(room.code)
    return fresh(room).phase > room.phase


def test_a_move_is_judged_by_its_arrival(time, room, ana):
    time.move_to(room.due_at + 3 * SECOND)
    with refused("too_late"):
        act(room.code, ana.pk, room.phase, {"type": "bid", "amount": 9}, room.due_at)
    act(room.code, ana.pk, room.phase, {"type": "bid", "amount": 7}, room.due_at - SECOND / 1000)
    assert [bid.amount for bid in lot_in(room).auction.closed[0]] == [7]


def test_a_street_waits_for_its_own_pending_move_and_no_other(time, room):
    other = private_room(guest(), guest(), clock_seconds=10)
    run(time, 11, a={})
    report("a", pending={room.code: room.due_at - SECOND})
    assert (closes(room), closes(other)) == (False, True)
    time.shift(SECOND / 10)
    outages.note_progress(Report(timezone.now(), {room.code: room.due_at}), "a")
    assert closes(room)


def test_after_a_database_stall_the_first_process_back_does_not_speak_for_the_others(time, room):
    run(time, 8, a={}, b={})
    time.shift(4 * SECOND)
    report("a")
    assert not closes(room)
    report("b")
    assert closes(room)


def test_a_frozen_process_holds_only_its_own_rooms_which_get_a_new_clock(time, room, ana):
    other, seated = private_room(guest(), guest(), clock_seconds=10), {room.code: [ana.pk]}
    run(time, 8, a={}, frozen=seated)
    run(time, 12, a={})
    assert (closes(room), closes(other)) == (False, True)
    report("frozen", players=seated)
    assert (closes(room), seen_by(room).remaining_ms) == (False, 10_000)


@pytest.mark.parametrize(("frozen_at", "remaining_ms"), [(8, 10_000), (2, 5_000)])
def test_a_short_freeze_restarts_a_clock_only_if_it_ran_out(time, room, ana, frozen_at, remaining_ms):
    seated = {room.code: [ana.pk]}
    run(time, frozen_at, only=seated)
    since = timezone.now()
    time.shift(3 * SECOND)
    report("only", players=seated, frozen_since=since)
    assert seen_by(room).remaining_ms == remaining_ms


def test_a_dead_processs_room_starts_again_when_its_players_are_back(time, room, ana):
    seated = {room.code: [ana.pk]}
    run(time, 8, a={}, dead=seated)
    run(time, 5, a={})
    run(time, 1, a=seated)
    assert seen_by(room).remaining_ms == 10_000
    run(time, 10, a=seated)
    assert closes(room)


def test_players_who_never_come_back_are_not_waited_for_forever(time, room, ana):
    run(time, 8, a={}, dead={room.code: [ana.pk]})
    run(time, deadlines.LONGEST_WAIT.seconds, a={})
    assert (seen_by(room).remaining_ms, WebProcess.objects.get().pk) == (10_000, "a")
    run(time, 10, a={})
    assert closes(room)


def test_a_watcher_on_a_dead_process_is_not_waited_for(time, room):
    run(time, 1, a={}, dead={room.code: [guest().pk]})
    run(time, 9, a={})
    assert closes(room)


async def test_what_is_read_just_after_a_freeze_is_timed_from_before_it():
    arrivals = Arrivals()
    with time_machine.travel(before := timezone.now(), tick=False) as time:
        await arrivals.tick()
        time.shift(3 * SECOND)
        early = arrivals.note("room")
        await arrivals.tick()
        late = arrivals.note("room")
    assert (arrivals.frozen_since, arrivals.oldest_by_room()) == (before, {"room": before})
    arrivals.settle(early)
    assert arrivals.oldest_by_room() == {"room": before + 3 * SECOND} == {late.code: late.at}


@pytest.mark.parametrize("was_idle", [True, False])
def test_a_server_that_had_nothing_to_report_was_not_down(time, room, was_idle):
    outages.note_web_is_up(timezone.now())
    time.shift(8 * SECOND)
    now = timezone.now()
    outages.note_web_is_up(now, outages.Report(now, idle_until=now - SECOND if was_idle else None))
    assert (fresh(room).due_at == room.due_at) == was_idle
