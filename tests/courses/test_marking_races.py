"""Something else happens while a game is being marked, on real row locks."""

from concurrent.futures import ThreadPoolExecutor, wait
from statistics import fmean

import pytest
from django.db import connection

from games.courses import teaching
from games.courses.models import Mark
from games.study.models import Review
from tests.courses.classroom import Classroom, play_lots, play_round
from tests.support.follow_ups import drain

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def is_locking_the_course(sql):
    return 'FROM "courses_course"' in sql and "FOR NO KEY UPDATE" in sql


def is_writing_a_mark(sql):
    return sql.startswith(('UPDATE "courses_mark"', 'INSERT INTO "courses_mark"'))


at_each_moment = pytest.mark.parametrize("moment", [is_locking_the_course, is_writing_a_mark])


def mark_while(rival, moment):
    """Stops the marking at that moment, until the rival has finished or is waiting for one of its locks."""
    started = []

    def run_rival():
        try:
            rival()
        finally:
            connection.close()

    def pause(execute, sql, *arguments):
        if moment(sql) and not started:
            started.append(threads.submit(run_rival))
            while wait(started, timeout=0.02).not_done and not is_waiting_for_a_lock():
                pass
        return execute(sql, *arguments)

    with ThreadPoolExecutor(1) as threads, connection.execute_wrapper(pause):
        drain("marks")
    [done] = started
    done.result()
    drain("marks")


def is_waiting_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return bool(cursor.fetchall())


def accuracy_of(*students):
    reviews = Review.objects.filter(player__in=[student.player for student in students])
    return pytest.approx(fmean(reviews.values_list("accuracy", flat=True)))


@at_each_moment
def test_a_slow_marker_does_not_write_over_a_later_one(moment):
    classroom = Classroom(["Ada Lovelace"])
    (ada,), assignment = classroom.students, classroom.set_homework(count=2)
    room = play_lots(classroom.start(classroom.phone_of(ada), assignment), ada.player, 1)

    def play_on():
        play_lots(room, ada.player, 1)
        drain("marks")

    mark_while(play_on, moment)
    mark = Mark.objects.get()
    assert (len(mark.finish_times), mark.accuracy) == (2, accuracy_of(ada))


@at_each_moment
@pytest.mark.parametrize("work", ["homework", "lesson"])
def test_a_merge_during_marking_loses_no_mark(moment, work):
    classroom = Classroom(["Ada Lovelace", "Ada King", "Carl Gauss"])
    kept, other, classmate = classroom.students
    if work == "homework":
        assignment = classroom.set_homework(count=1)
        kept.marks.create(assignment=assignment)
        play_lots(classroom.start(classroom.phone_of(other), assignment), other.player, 1)
    else:
        lesson = classroom.open_lesson()
        for student in other, classmate:
            classroom.join(classroom.phone_of(student), lesson)
        play_round(lesson)

    mark_while(lambda: classroom.post("roster/merge/", keep=kept.pk, other=other.pk), moment)
    assert not classroom.course.students.filter(pk=other.pk).exists()
    mark = kept.marks.get()
    assert (len(mark.finish_times), mark.accuracy) == (1, accuracy_of(other))


@at_each_moment
def test_deleting_the_course_during_marking_fails_neither(moment):
    classroom = Classroom(["Ada Lovelace"])
    (ada,), assignment = classroom.students, classroom.set_homework(count=1)
    play_lots(classroom.start(classroom.phone_of(ada), assignment), ada.player, 1)
    mark_while(lambda: teaching.delete(classroom.course), moment)
    assert not Mark.objects.exists()
