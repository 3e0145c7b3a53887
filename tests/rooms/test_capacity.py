"""When the clock runs late, new rooms and background work wait, and games in play carry on."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.rooms import capacity, clock, outages, seating, tasks
from games.rooms.models import Heartbeat, Room
from tests.api.agents import agent
from tests.support.play import bid, guest, private_room, refused

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)
JOB = "games.rooms.janitor.tidy_waiting_rooms"


@pytest.fixture
def time():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def fill():
    outages.stamp(Heartbeat.Source.FULL, timezone.now())


def run_late(time, rooms):
    deadlines = [timezone.now()] * rooms
    for _ in range(2):
        time.shift(SECOND)
        capacity.note_sweep(deadlines, timezone.now())


@pytest.mark.parametrize(("rooms", "sweeps", "is_full"), [(5, 2, True), (5, 1, False), (4, 3, False)])
def test_the_site_is_full_when_several_rooms_are_late_twice_running(time, rooms, sweeps, is_full):
    for _ in range(rooms):
        private_room(guest(), start=False)
    Room.objects.update(due_at=timezone.now())
    for _ in range(sweeps):
        time.shift(SECOND)
        clock.sweep(timezone.now())
    assert capacity.is_full() == is_full


@pytest.mark.parametrize(
    ("late_ms", "seconds", "rooms", "is_full"),
    [(150, 3, 20, True), (90, 3, 20, False), (150, 2, 20, False), (150, 3, 19, False)],
)
def test_a_busy_site_is_full_once_its_steps_keep_ending_late(time, late_ms, seconds, rooms, is_full):
    for room in [private_room(guest(), guest()) for _ in range(seconds)]:
        time.shift(SECOND)
        deadline = timezone.now() - timedelta(milliseconds=late_ms)
        Room.objects.filter(pk=room.pk).update(closes_at=deadline, due_at=deadline)
        clock.advance(room.code)
    capacity.note_sweep([timezone.now() + SECOND] * rooms, timezone.now())
    assert capacity.is_full() == is_full


def test_rooms_that_wait_for_a_silent_server_do_not_fill_the_site(time):
    for _ in range(capacity.LATE_ROOMS):
        private_room(guest(), start=False)
    Room.objects.update(due_at=timezone.now())
    outages.note_web_is_up(timezone.now())
    for _ in range(4):
        time.shift(SECOND)
        clock.sweep(timezone.now())
    assert not capacity.is_full()


def test_a_full_site_makes_no_room_until_it_recovers_and_its_games_go_on(time):
    ana = guest()
    room = private_room(ana, guest())
    fill()
    with refused("site_full"):
        private_room(guest())
    seating.join(room.code, guest())
    bid(room, ana, 100)
    time.shift(capacity.FULL_FOR)
    assert private_room(guest(), start=False)


def test_people_and_agents_are_told_why(client, transactional_db):
    fill()
    assert "The site is full just now" in client.post("/play/auction/practice/", follow=True).text
    wanted = {"game": "auction", "kind": "practice"}
    answer = client.post("/api/v1/rooms", wanted, content_type="application/json", headers=agent().headers)
    assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (503, "site_full", "20")


def test_a_busy_site_that_ran_late_takes_new_rooms_only_as_old_ones_end_or_time_passes(time, monkeypatch):
    monkeypatch.setattr(capacity, "FEWEST_TO_LIMIT", 20)
    rooms = [private_room(guest(), guest(), clock_seconds=120) for _ in range(20)]
    run_late(time, rooms=len(rooms))
    time.shift(capacity.FULL_FOR)
    assert capacity.is_full() and not capacity.ran_late()

    Room.objects.filter(pk__in=[room.pk for room in rooms[:3]]).update(due_at=None)
    private_room(guest(), guest())
    with refused("site_full"):
        private_room(guest(), guest())
    time.shift(timedelta(minutes=2))
    assert not capacity.is_full()


def test_a_quiet_site_that_ran_late_gets_no_limit(time):
    for _ in range(capacity.LATE_ROOMS):
        private_room(guest(), guest())
    run_late(time, rooms=capacity.LATE_ROOMS)
    assert capacity.is_full()
    time.shift(capacity.FULL_FOR)
    assert not capacity.is_full()


@pytest.mark.parametrize("recovers", [True, False])
def test_a_job_is_put_off_until_the_site_recovers_or_five_minutes_pass(time, monkeypatch, recovers):
    runs = []
    monkeypatch.setattr(JOB, lambda: runs.append(1))
    fill()
    for _ in range(3):
        tasks.run_periodic(JOB)
    assert len(runs) == 1
    time.shift(capacity.FULL_FOR if recovers else capacity.LONGEST_PUT_OFF)
    if not recovers:
        fill()
    tasks.run_periodic(JOB)
    assert len(runs) == 2
