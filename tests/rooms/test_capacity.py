"""A site with enough rooms in play, or a late clock, admits no new ones, and its games carry on."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.rooms import capacity, clock, outages, seating
from games.rooms.models import Room
from tests.api.agents import agent
from tests.support.play import bid, guest, private_room, refused

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


@pytest.fixture
def time():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def fill():
    capacity.note_sweep([timezone.now() - 2 * SECOND] * 5, timezone.now())


@pytest.mark.parametrize(("rooms", "late", "is_full"), [(5, 1.1, True), (5, 0.9, False), (4, 9, False)])
def test_the_site_is_full_when_several_rooms_are_late_whatever_the_cause(time, rooms, late, is_full):
    for _ in range(rooms):
        private_room(guest(), start=False)
    Room.objects.update(due_at=timezone.now())
    # A server that is too busy to report.
    outages.note_web_is_up(timezone.now() - 3 * SECOND)
    time.shift(late * SECOND)
    clock.sweep(timezone.now())
    assert capacity.is_full() == is_full


def test_only_rooms_in_active_play_count_towards_the_limit(time, settings):
    settings.MOST_ROOMS = 2
    parked, paused = private_room(guest(), guest()), private_room(guest(), guest(), clock_seconds=120)
    with refused("site_full"):
        private_room(guest(), start=False)
    Room.objects.filter(pk=parked.pk).update(due_at=timezone.now() + timedelta(hours=3))
    clock.pause(paused.code)
    private_room(guest(), start=False)
    private_room(guest(), guest())
    assert not capacity.is_full()
    clock.resume(paused.code)
    assert capacity.is_full()


@pytest.mark.parametrize(
    ("most", "old", "admitted"), [(1500, 200, 18), (400, 380, 5), (400, 396, 4), (400, 0, 200)]
)
def test_a_rush_fills_a_busy_site_a_few_places_at_a_time(time, settings, most, old, admitted):
    def add_rooms(count):
        fields = {"clock_seconds": 30, "capacity": 4, "due_at": timezone.now() + 30 * SECOND}
        Room.objects.bulk_create(Room(**fields) for _ in range(count))

    settings.MOST_ROOMS = most
    add_rooms(old)
    time.shift(capacity.NEW_FOR)
    while not capacity.is_full():
        add_rooms(1)
    assert Room.objects.count() == old + admitted
    time.shift(capacity.NEW_FOR)
    assert capacity.is_full() == (old + admitted == most)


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
