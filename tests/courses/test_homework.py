import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from statistics import fmean

import pytest
import time_machine
from django.utils import timezone
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from accounts.removal import anonymise
from games.archive.models import FinishedGame
from games.auction.models import Lot
from games.courses.gradebook import Work
from games.courses.models import Assignment, Mark
from games.rooms import clock, janitor, outages, presence
from games.rooms.models import Stage
from games.training.lessons import all_lessons
from games.training.models import Run
from tests.courses.classroom import Classroom, log_in, logged_in, play_lots, said
from tests.support.follow_ups import drain
from tests.support.lots import auction_of
from tests.support.play import fresh, member, run_out, seen_by, send
from tests.training.helpers import play

pytestmark = pytest.mark.django_db
FORM = {"title": "Week 1", "count": 2, "bots": ["novice", "master"], "due_at": "2030-07-01T23:59"}


@time_machine.travel(datetime(2030, 6, 1, tzinfo=UTC))
def test_a_due_date_is_in_the_courses_time_zone():
    classroom = Classroom(["Ada Lovelace"], time_zone="America/New_York")
    classroom.post("homework/new/", **FORM)
    assert classroom.course.assignments.get().due_at == datetime(2030, 7, 2, 3, 59, tzinfo=UTC)
    phone = classroom.phone_of(classroom.students[0])
    page = phone.get(classroom.url).text
    assert "Mon 1 Jul, 23:59 EDT" in page
    assert "2 lots against Novice and Master" in page
    assert "Week 1 is due on Mon 1 Jul, 23:59" in strip_tags(phone.get("/").text)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"bots": ["novice", "steady", "sharp", "master"]}, "bots"),
        ({"bots": []}, "bots"),
        ({"count": 51}, "count"),
        ({"title": "Taken"}, "title"),
        ({"opens_at": "2030-07-02T00:00"}, "opens_at"),
        ({"due_at": "9999-12-31T23:59"}, "due_at"),
        ({"due_at": "2030-03-10T02:30"}, "due_at"),  # The clocks skip this hour.
    ],
)
def test_bad_homework_is_explained(change, field):
    classroom = Classroom(time_zone="America/New_York")
    classroom.set_homework("Taken")
    assert list(classroom.post("homework/new/", **FORM | change).context["form"].errors) == [field]


def test_students_get_different_deals_against_the_chosen_bots(classroom):
    assignment = classroom.set_homework(bots=["novice", "master"])
    rooms = [classroom.start(classroom.phone_of(student), assignment) for student in classroom.students]
    assert {seat.strategy for seat in rooms[0].seated()} == {"", "novice", "master"}
    assert len({auction_of(lot).lot.positions for lot in Lot.objects.all()}) == 3
    assert set(Lot.objects.values_list("pool", flat=True)) == {""}


@pytest.mark.parametrize("game", ["auction", "tickets", "books"])
def test_there_is_no_way_out_of_a_deal(classroom, game, time_machine):
    ada, assignment = classroom.students[0], classroom.set_homework(game=game)
    phone = classroom.phone_of(ada)
    room = classroom.start(phone, assignment)
    room = run_out(room) if room.stage == Stage.WAITING else room
    dealt = seen_by(room, ada.player)
    assert (dealt.stage, dealt.remaining_ms) == (Stage.OPEN, None)

    for way_out in "leave", "close":
        phone.post(f"{room.get_absolute_url()}{way_out}/")
    left_at = timezone.now()
    time_machine.move_to(left_at + timedelta(days=60))
    presence.note_gone(room.code, [ada.player_id])
    assert not outages._interrupted(left_at, timezone.now()).exists()
    clock.advance(room.code)
    janitor.tidy_waiting_rooms()
    janitor.clear_empty_rooms()

    assert classroom.start(classroom.phone_of(ada), assignment) == room
    again = seen_by(room, ada.player)
    assert (again.phase, again.table, again.can_act) == (dealt.phase, dealt.table, True)


def test_logging_in_as_a_classmate_is_no_way_out_of_a_deal(classroom):
    (ada, blaise, _), assignment, account = classroom.students, classroom.set_homework(), member()
    logged_in(account).post(blaise.personal_path)
    phone = classroom.phone_of(ada)
    room = classroom.start(phone, assignment)
    log_in(phone, account, is_my_guest=ada.player_id)

    again = classroom.phone_of(ada).post(f"{classroom.url}homework/{assignment.pk}/play/")
    assert f"under way as {account.name}" in said(again)
    classroom.post(f"students/{ada.pk}/reissue/")
    assert fresh(room).stage == Stage.ENDED
    assert classroom.start(classroom.phone_of(ada), assignment) not in (None, room)


@given(st.lists(st.floats(0, 100), min_size=1, max_size=10))
def test_stopping_early_never_gives_a_better_mark(accuracies):
    assignment = Assignment(game="auction", count=len(accuracies))
    marks = [
        Work(assignment, "started", None, done, done, fmean(accuracies[:done]), None).mark
        for done in range(1, len(accuracies) + 1)
    ]
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(marks))


def test_leaving_between_lots_owes_only_the_rest_and_nothing_can_be_played_twice(classroom, time_machine):
    ada, assignment = classroom.students[0], classroom.set_homework(count=3)
    phone = classroom.phone_of(ada)
    room = play_lots(classroom.start(phone, assignment), ada.player, 1)
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    presence.note_gone(room.code, [ada.player_id])
    assert run_out(room).stage == Stage.WAITING
    for days in 2, 31:
        time_machine.move_to(timezone.now() + timedelta(days=days))
        janitor.tidy_waiting_rooms()
        janitor.clear_empty_rooms()
    second = classroom.start(phone, assignment)
    assert (second != room, second.options["lots"]) == (True, 2)
    assert run_out(play_lots(second, ada.player, 2)).stage == Stage.ENDED
    assert "You have finished" in said(phone.post(f"{classroom.url}homework/{assignment.pk}/play/"))


def test_a_table_of_tickets_is_marked_by_the_queue(classroom):
    ada, assignment = classroom.students[0], classroom.set_homework(game="tickets", count=1)
    room = run_out(classroom.start(classroom.phone_of(ada), assignment))
    while (room := fresh(room)).stage != Stage.ENDED:
        send(room, ada.player, type="ready")
    drain("marks")
    mark = Mark.objects.get()
    assert len(mark.finish_times) == 1
    assert mark.accuracy == FinishedGame.objects.get().reviews.get().accuracy < 100


def test_late_work_is_marked_late_until_it_is_extended_or_excused(classroom, time_machine):
    ada, blaise, _ = classroom.students
    assignment = classroom.set_homework()
    room = classroom.start(classroom.phone_of(ada), assignment)
    assert [classroom.marks(each)["Week 1: status"] for each in (ada, blaise)] == ["started", "not started"]
    room = play_lots(room, ada.player, 1)
    assert [classroom.marks(ada)[key] for key in ("Week 1: status", "Week 1: mark")] == ["started", ""]

    time_machine.move_to(assignment.due_at + timedelta(minutes=2))
    half = classroom.marks(ada)
    assert (half["Week 1: status"], half["Week 1: completion"]) == ("overdue", "50.0")
    assert float(half["Week 1: mark"]) == pytest.approx(float(half["Week 1: accuracy"]) / 2, abs=0.1)
    play_lots(run_out(room), ada.player, 1)
    whole = classroom.marks(ada)
    assert (whole["Week 1: status"], whole["Week 1: on time"]) == ("late", "50.0")
    assert float(whole["Week 1: mark"]) > float(half["Week 1: mark"])
    assert {row["late"] for row in classroom.rows("decisions.csv")} == {"0", "1"}

    classroom.post(f"students/{ada.pk}/exception/", assignment=assignment.pk, extended_to="2090-01-01T00:00")
    classroom.post(f"students/{blaise.pk}/exception/", assignment=assignment.pk, excused="on")
    assert [(row["Week 1: status"], row["Burncard on time"]) for row in classroom.rows()] == [
        ("done", "100.0"),
        ("excused", ""),
        ("overdue", "0.0"),
    ]


def test_trainer_homework_is_marked_on_completion_and_shows_the_first_try(classroom):
    ada, (first, second) = classroom.students[0], all_lessons()[:2]
    form = {"title": "Warm-up", "trainer_lessons": [first.key, second.key], "due_at": "2020-01-01T12:00"}
    classroom.post("homework/new/?kind=trainer", **form)
    phone = classroom.phone_of(ada)
    assert first.get_absolute_url() in phone.get(classroom.url).text
    solved = len(first.levels)
    for results in [False, *[True] * solved], [True] * solved:
        phone.post(first.get_absolute_url())
        play(phone, *results)
    assert Run.objects.exclude(finished_at=None).count() == 2
    row = classroom.marks(ada)
    assert (row["Warm-up: mark"], row["Burncard accuracy"]) == ("50.0", "")
    assert float(row["Warm-up: accuracy"]) == round(100 * solved / (solved + 1), 1)
    assert [row["grade"] for row in classroom.rows("decisions.csv")] == ["wrong", *["right"] * solved]


def test_homework_is_hidden_until_it_opens_and_fixed_once_begun(classroom):
    phone = classroom.phone_of(classroom.students[0])
    later = classroom.set_homework("Later", opens_at=timezone.now() + timedelta(hours=1))
    assert "Later" not in phone.get(classroom.url).text
    assert classroom.start(phone, later) is None

    assignment = classroom.set_homework()
    room = classroom.start(phone, assignment)
    classroom.post(f"homework/{assignment.pk}/edit/", **FORM | {"title": "Renamed", "count": 9})
    assignment.refresh_from_db()
    assert (assignment.title, assignment.count, assignment.bots) == ("Renamed", 2, ["steady"])
    classroom.post(f"homework/{assignment.pk}/delete/")
    assert fresh(room).stage == Stage.ENDED


def test_a_gradebook_says_when_grading_is_behind_and_no_file_is_made_without_it(classroom, time_machine):
    ada, blaise, _ = classroom.students
    phone, classmate = classroom.phone_of(ada), classroom.phone_of(blaise)
    play_lots(classroom.start(phone, classroom.set_homework(count=1)), ada.player, 1)
    pages = [
        classroom.desk.get(f"{classroom.url}gradebook/"),
        phone.get(classroom.url),
        classmate.get(classroom.url),
    ]
    assert ["still being graded" in page.text for page in pages] == [True, True, False]
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert "still being graded" in said(classroom.desk.get(f"{classroom.url}gradebook.csv"))
    assert classroom.marks(ada)["Week 1: accuracy"]
    assert "still being graded. Reload" not in classroom.get("gradebook/").text


def test_books_against_the_house_is_marked_by_completion_and_is_outside_accuracy(classroom):
    ada, assignment = classroom.students[0], classroom.set_homework(game="books", due_in=-timedelta(days=1))
    room = run_out(classroom.start(classroom.phone_of(ada), assignment))
    send(room, ada.player, type="order", book="blue", side="yes", price=24, quantity=1)
    while (room := fresh(room)).stage != Stage.ENDED:
        send(room, ada.player, type="ready")
    row = classroom.marks(ada)
    assert FinishedGame.objects.get().reviews.get().accuracy is not None
    assert [row[name] for name in ("Week 1: mark", "Week 1: accuracy", "Burncard accuracy")] == [
        "50.0",
        "",
        "",
    ]


def test_a_game_that_cannot_be_replayed_is_done_but_stays_ungraded(classroom):
    ada, assignment = classroom.students[0], classroom.set_homework(due_in=-timedelta(days=1))
    room = play_lots(classroom.start(classroom.phone_of(ada), assignment), ada.player, 1)
    broken = FinishedGame.objects.get()
    broken.record_json = json.dumps(broken.record | {"streets": []})
    broken.save()
    row = classroom.marks(ada)
    assert [row[f"Week 1: {part}"] for part in ("completion", "accuracy", "mark")] == ["50.0", "", ""]
    assert "ungraded" in classroom.get("gradebook/").text
    play_lots(room, ada.player, 1)
    assert float(classroom.marks(ada)["Week 1: mark"]) == round(ada.player.reviews.get().accuracy, 1)


def test_marks_outlast_a_guest_whose_cookie_ran_out(classroom):
    ada, assignment, lesson = classroom.students[0], classroom.set_homework(), all_lessons()[0]
    classroom.set_homework("Warm-up", game="", count=1, trainer_lessons=[lesson.key])
    phone = classroom.phone_of(ada)
    play_lots(classroom.start(phone, assignment), ada.player, 1)
    drain("marks")
    first = ada.player.reviews.get().accuracy
    phone.post(lesson.get_absolute_url())
    play(phone, *[True] * len(lesson.levels))
    anonymise(ada.player)

    play_lots(classroom.start(classroom.phone_of(ada), assignment), ada.player, 1)
    row = classroom.marks(ada)
    assert float(row["Week 1: mark"]) == round(fmean([first, ada.player.reviews.get().accuracy]), 1)
    assert row["Warm-up: mark"] == "100.0"
