"""When the clock runs late, new rooms and background work wait, and games in play carry on."""

from datetime import timedelta
from threading import current_thread

import pytest
import time_machine
from django.utils import timezone

from games.rooms import capacity, clock, jobs, outages, seating
from games.rooms.models import Pulse, Room
from tests.api.agents import agent
from tests.support.eventually import eventually
from tests.support.play import bid, guest, private_room, refused

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


@pytest.fixture
def time():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def fill():
    outages.stamp(Pulse.Source.FULL, timezone.now())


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


def test_a_job_waits_for_the_site_to_recover(transactional_db, monkeypatch):
    events = []
    fill()
    monkeypatch.setattr("games.rooms.janitor.tidy_waiting_rooms", lambda: events.append("ran"))
    monkeypatch.setattr(jobs, "sleep", lambda _: (events.append("waited"), Pulse.objects.all().delete()))
    jobs.start("games.rooms.janitor.tidy_waiting_rooms")
    eventually(lambda: "ran" in events)
    assert events == ["waited", "ran"]


def test_a_frequent_job_keeps_its_thread_even_after_a_failure(transactional_db, monkeypatch):
    threads = []

    def job():
        threads.append(current_thread())
        raise ValueError

    monkeypatch.setattr("games.rooms.janitor.clear_empty_rooms", job)
    monkeypatch.setattr(jobs, "LINGER_SECONDS", 3600)
    eventually(lambda: jobs.start("games.rooms.janitor.clear_empty_rooms") or len(threads) >= 2)
    eventually(lambda: not jobs._is_wanted["games.rooms.janitor.clear_empty_rooms"].is_set())
    assert threads[0] is threads[1]
