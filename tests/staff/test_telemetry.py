from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games.auction.models import Lot
from games.auction.staffing import lots_per_day
from games.polyzoa.models import Table
from games.polyzoa.telemetry import house as house_at
from games.polyzoa.telemetry import tables_per_day
from games.rooms import clock, lifecycle
from games.staff import telemetry
from tests.staff.scenes import void_table
from tests.support.play import bid, guest, private_room, run_out

NOON = datetime(2026, 3, 31, 12, tzinfo=UTC)


@pytest.fixture
def traveller(db):
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


def test_rooms_and_players_now_leave_out_bots_and_those_who_have_gone(traveller):
    private_room(guest(), start=False)
    traveller.shift(timedelta(minutes=5))
    ann = guest()
    private_room(ann, start=False)
    private_room(ann, guest())
    private_room(ann, game="tickets")
    lifecycle.close(private_room(ann, game="books").code)
    now = [(game.playing, game.waiting, game.people) for game in telemetry.games_now(timezone.now())]
    assert now == [(1, 1, 2), (0, 0, 0), (1, 0, 1)]


def test_days_the_house_and_the_void_rate(traveller, desk):
    ann, bob = guest(), guest()
    room = private_room(ann, bob)
    for _ in range(3):
        bid(room, ann, 1)
        bid(room, bob, 0)
        run_out(room, 2)
    Lot.objects.filter(number=1).update(revealed_at=NOON.replace(hour=0) - timedelta(microseconds=1))
    voided = void_table(guest()).table
    for _ in range(2):
        lifecycle.close(room := private_room(ann, game="books").code)
    Table.objects.filter(room=room).update(ended_at=NOON - timedelta(days=30))

    lots, tables = lots_per_day(NOON), tables_per_day(NOON)
    assert [point.text for point in lots.lines[0].segments[-1]] == ["Lots, 30 Mar: 1", "Lots, 31 Mar: 2"]
    assert [line.last for line in tables.lines] == ["2", "0"]
    house = house_at("books", NOON)
    assert (house.tables, house.void_percent) == (2, 50)
    assert (house.result, house.expected) == pytest.approx(
        (voided.house_result / 2, voided.house_expected / 2)
    )
    assert "50.0%" in desk.get("/admin/staff/telemetry/").text


def test_a_late_or_stopped_clock_is_said_in_words(traveller, desk):
    def page():
        return desk.get("/admin/staff/telemetry/").text

    room = private_room(guest(), guest())
    assert "The clock has stopped" in page()
    clock.sweep(timezone.now())
    assert "The clock is on time" in page()
    traveller.move_to(room.due_at + timedelta(seconds=7.5))
    clock.sweep(timezone.now())
    assert "running late in 1 room." in page()
    assert "7.5 s" in page()
