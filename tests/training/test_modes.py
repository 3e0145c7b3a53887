"""Lessons, the sprint and the daily five."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine

from accounts.removal import ban
from games.training import lessons
from games.training.models import Attempt, DailyPuzzle, Run, Trainee
from games.training.modes import daily, sprint
from tests.support.play import guest, member
from tests.training.helpers import best_answer, open_attempt, play, send, visitor

pytestmark = pytest.mark.django_db
WEDNESDAY = datetime(2030, 1, 9, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(WEDNESDAY, tick=False) as traveller:
        yield traveller


def test_every_lesson_can_be_completed_and_leads_to_the_next():
    client, path = visitor(), lessons.all_lessons()
    for lesson, following in zip(path, [*path[1:], None], strict=True):
        client.post(lesson.get_absolute_url())
        page = play(client, *[True] * len(lesson.levels))
        assert "Lesson complete" in page
        assert (following.get_absolute_url() if following else "rated puzzles") in page
    assert Trainee.objects.get().attempts == 0


def test_a_lessons_accuracy_is_that_of_the_first_time_through(clock, django_assert_num_queries):
    done, started, absent = member(), member(), member()
    client = visitor(done)
    client.post("/train/lessons/edge/")
    play(client, True, False)
    client.post("/train/lessons/edge/")
    play(client, True, True)
    clock.shift(60)
    client.post("/train/lessons/edge/")
    play(client, True, True, True)
    client = visitor(started)
    client.post("/train/lessons/edge/")
    play(client, False)
    with django_assert_num_queries(1):
        found = lessons.progress([done.pk, started.pk, absent.pk])
    assert {key: (each.completed_at, each.accuracy) for key, each in found.items()} == {
        (done.pk, "edge"): (WEDNESDAY, 75),
        (started.pk, "edge"): (None, 0),
    }


def test_a_sprint_gets_harder_and_ends_at_the_third_miss():
    client = visitor()
    client.post("/train/sprint/")
    page = play(client, *[True] * 14, False, False, False)
    assert "Three misses" in page and "New personal best" in page
    ratings = [each.puzzle_kind.levels[each.level] for each in Attempt.objects.order_by("number")]
    assert len(ratings) == 17 and max(ratings[:3]) < min(ratings[-3:])


def test_the_server_keeps_the_sprints_clock(clock):
    client = visitor()
    client.post("/train/sprint/")
    clock.shift(sprint.LENGTH - timedelta(milliseconds=1))
    assert 'data-ms-left="1"' in client.post("/train/sprint/").text
    play(client, True)
    clock.shift(timedelta(milliseconds=1))
    assert "Time's up" in send(client, open_attempt(), best_answer(open_attempt())).text
    assert Run.objects.get().solved == 1
    assert 'data-ms-left="180000"' in client.post("/train/sprint/").text


def test_the_weekly_board_has_each_registered_players_best_since_monday():
    ada, bo, cy, cheat = (member(name) for name in ("Ada", "Bob", "Cyd", "Cheat"))
    ban(cheat)
    monday = datetime(2030, 1, 7, tzinfo=UTC)
    sunday = monday - timedelta(seconds=1)
    scores = [(ada, 5, monday), (ada, 9, monday), (bo, 9, monday), (cy, 3, monday), (cy, 30, sunday)]
    for player, solved, at in [*scores, (guest(), 40, monday), (cheat, 50, monday)]:
        Run.objects.create(player=player, mode="sprint", started_at=at, finished_at=at, solved=solved)
    board = [(row.place, row.player, row.score) for row in sprint.weekly_board(WEDNESDAY)]
    assert board == [(1, ada, 9), (1, bo, 9), (3, cy, 3)]
    assert sprint.personal_best(cy) == 30


def test_everyone_gets_the_same_five_and_one_try():
    first, second = visitor(), visitor()
    first.post("/train/daily/")
    play(first, *[True] * 5)
    second.post("/train/daily/")
    page = play(second, True, False, True, True, False)
    one, other = (
        list(run.attempts.order_by("number").values_list("kind", "puzzle")) for run in Run.objects.all()
    )
    assert one == other and len({kind for kind, _ in one}) == 5
    assert "Burncard daily, 9 Jan 2030\n🟩⬛🟩🟩⬛ 3/5 http://testserver/train/daily/" in page
    assert (page.count("100% got it"), page.count("50% got it")) == (3, 2)
    assert "Copy my result" in second.post("/train/daily/").text
    assert Attempt.objects.count() == 10


def test_tomorrows_five_do_not_exist_today(clock):
    client = visitor()
    client.post("/train/daily/?day=2030-01-10", {"day": "2030-01-10", "key": "2030-01-10"})
    play(client, *[True] * 5)
    assert {each.day for each in DailyPuzzle.objects.all()} == {WEDNESDAY.date()}
    clock.move_to(datetime(2030, 1, 10, tzinfo=UTC))
    client.post("/train/daily/")
    assert open_attempt().puzzle != DailyPuzzle.objects.get(day=WEDNESDAY.date(), number=1).puzzle


def test_a_streak_counts_days_in_a_row_and_cannot_be_filled_in_later(clock):
    player = member()
    client = visitor(player)
    for _ in range(2):
        client.post("/train/daily/")
        page = play(client, *[False] * 5)
        clock.shift(timedelta(days=1))
    assert "2 days in a row" in page
    assert daily.streak(player, WEDNESDAY + timedelta(days=2)) == 2
    client.post("/train/daily/")
    play(client, *[True] * 4)
    clock.shift(timedelta(days=1))
    assert "That day ended" in play(client, True)
    assert daily.streak(player, WEDNESDAY + timedelta(days=3)) == 0


def in_zone(player, zone):
    client = visitor(player)
    client.cookies["time_zone"] = zone
    return client


def finish_the_five(client):
    client.post("/train/daily/")
    return play(client, *[True] * 5)


def test_a_streak_goes_by_the_players_own_day(clock):
    client, zone = in_zone(member(), "America/Los_Angeles"), ZoneInfo("America/Los_Angeles")
    for day, hour in (7, 15), (8, 17):
        clock.move_to(datetime(2030, 1, day, hour, tzinfo=zone).astimezone(UTC))
        page = finish_the_five(client)
    assert "2 days in a row" in page and "Burncard daily, 8 Jan 2030" in page
    assert "come in 7\xa0hours" in page


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo", "America/Los_Angeles"])
def test_a_five_begun_before_midnight_survives_a_reload_and_so_does_the_streak(clock, zone):
    client, midnight = in_zone(member(), zone), datetime(2030, 1, 11, tzinfo=ZoneInfo(zone)).astimezone(UTC)
    clock.move_to(midnight - timedelta(hours=30))
    finish_the_five(client)
    clock.move_to(midnight - timedelta(minutes=2))
    client.post("/train/daily/")
    play(client, True, True)
    clock.move_to(midnight + timedelta(minutes=20))
    assert client.get("/train/daily/").context["run"].answered == 2
    assert client.get("/train/").context["streak"] == 1
    page = play(client, True, True, True)
    assert "2 days in a row" in page and "The next five are ready" in page
    assert "3 days in a row" in finish_the_five(client)


@pytest.mark.parametrize(("zone", "hour"), [("Australia/Sydney", 21), ("America/Los_Angeles", 2)])
def test_a_streak_made_in_utc_goes_on_in_the_players_zone(clock, zone, hour):
    """At this hour of the UTC day, the player's own date is another."""
    player = member()
    clock.move_to(WEDNESDAY.replace(hour=hour))
    for _ in range(2):
        finish_the_five(visitor(player))
        clock.shift(timedelta(days=1))
    client = in_zone(player, zone)
    assert client.get("/train/").context["streak"] == 2
    if "Copy my result" in client.get("/train/daily/").text:  # That date's five are done already.
        clock.shift(timedelta(days=1))
    assert "3 days in a row" in finish_the_five(client)
    clock.shift(timedelta(days=3))
    assert client.get("/train/").context["streak"] == 0
