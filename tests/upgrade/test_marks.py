"""The second release's stored marks are worked out again."""

from statistics import fmean

import pytest
from django.utils import timezone

from games.courses import marking
from games.courses.gradebook import gradebook
from games.study.models import Review
from tests.courses.classroom import play_lots
from tests.support.follow_ups import drain
from tests.upgrade import second_release

RELEASE = second_release


@pytest.fixture(autouse=True)
def _marked_again(_upgraded_site):
    assert marking.waiting(RELEASE.course()).exists()
    drain("marks")


def line_of(name):
    return gradebook(RELEASE.course(), timezone.now(), RELEASE.student(name)).lines[0]


def work_of(name, title):
    return next(work for work in line_of(name).homework if work.assignment.title == title)


def as_released(name):
    return next(
        row for row in RELEASE.DATA["gradebook"] if row["Roster number"] == str(RELEASE.student(name).pk)
    )


def test_a_lost_accuracy_comes_back():
    student = RELEASE.student("lost_mark")
    stored = [
        row
        for row in RELEASE.rows("courses.Mark")
        if row["student_id"] == student.pk and row["assignment_id"]
    ]
    assert [row["accuracy"] for row in stored] == [None]
    reviews = Review.objects.filter(player=student.player, game="auction")
    assert len(reviews) == 2
    assert work_of("lost_mark", "Lots").mark == pytest.approx(fmean(review.accuracy for review in reviews))


def test_pressing_only_ready_at_books_no_longer_gives_an_accuracy():
    assert as_released("only_ready")["Burncard accuracy"] == "100.0"
    work = work_of("only_ready", "Books")
    assert (work.status, work.accuracy, line_of("only_ready").accuracy) == ("done", None, None)


def test_an_empty_chair_is_no_longer_present():
    assert as_released("absent")["Lesson 1, Held: attendance"] == "present"
    assert (line_of("absent").lessons[0].status, line_of("absent").accuracy) == ("absent", None)


@pytest.mark.parametrize("name", ["finished", "lost_mark", "midway", "only_ready", "never_came"])
def test_everyone_else_keeps_their_attendance_and_what_they_did(name):
    line, row = line_of(name), as_released(name)
    assert line.attendance == (float(row["Burncard attendance"]) if row["Burncard attendance"] else None)
    if name == "finished":
        row = row | {"Tickets: status": "started"}  # The release said so only once a table had ended.
    assert [work.status for work in line.homework] == [
        row[f"{work.assignment.title}: status"] for work in line.homework
    ]


def test_homework_that_was_under_way_is_marked_when_it_is_finished():
    play_lots(RELEASE.room("homework_in_play"), RELEASE.student("midway").player, 1)
    drain("marks")
    work = work_of("midway", "Lots")
    assert (work.status, work.done) == ("done", 2)
