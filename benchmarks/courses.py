"""How long a course's pages take with 500 students, 20 assignments and 20 lessons, on a throwaway site:

python -m benchmarks.courses [--postgres]

One student plays one homework of ten lots. Its mark and room are copied for every student and assignment,
and its games and reviews for two of the assignments, since only the decisions read those. It prints JSON.
"""

import json
import sys
import time
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import uuid4

from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from benchmarks.live.harness import throwaway_database
from benchmarks.profiles import like
from benchmarks.timing import execute, measure

STUDENTS, ASSIGNMENTS, LESSONS, LOTS = 500, 20, 20, 10
ASSIGNMENTS_WITH_GAMES = 2


def play_one_homework() -> tuple[Any, Any]:
    """A teacher, and the marked sitting of their only student."""
    from accounts.players import new_guest
    from games.courses import homework, teaching
    from games.courses.models import Sitting
    from tests.courses.classroom import play_lots
    from tests.support.follow_ups import drain
    from tests.support.play import member, run_out

    teacher, now = member(), timezone.now()
    course = teaching.create_course(teacher, "A large course", "UTC")
    student = course.students.create(name="Student 0", school_id="0", player=new_guest())
    assignment = course.assignments.create(
        title="Week 0", game="auction", count=LOTS, bots=["steady", "sharp"], due_at=now + timedelta(days=1)
    )
    run_out(play_lots(homework.play(student, assignment, now), student.player, LOTS))
    drain()
    return teacher, Sitting.objects.select_related("mark__student__course", "mark__assignment").get()


def fill_the_course(sitting: Any) -> None:
    from accounts.players import new_guest
    from games.courses.models import Mark

    mark, course = sitting.mark, sitting.mark.student.course
    for number in range(1, STUDENTS):
        player = new_guest(f"Guest {number}", scope=course.name_scope)
        course.students.create(name=f"Student {number}", school_id=str(number), player=player)
    students = list(course.students.all())
    for number in range(1, ASSIGNMENTS):
        like(mark.assignment, title=f"Week {number}").save()
    for number in range(LESSONS):
        lesson = course.lessons.create(title=f"Lesson {number}", starts_at=timezone.now())
        Mark.objects.bulk_create(
            Mark(student=each, lesson=lesson, finish_times=mark.finish_times, accuracy=mark.accuracy)
            for each in students
        )
    for number, assignment in enumerate(course.assignments.all()):
        owing = [each for each in students if (each, assignment) != (mark.student, mark.assignment)]
        copy_sitting(sitting, assignment, owing, with_games=number < ASSIGNMENTS_WITH_GAMES)


def copy_sitting(sitting: Any, assignment: Any, students: list[Any], *, with_games: bool) -> None:
    from games.archive.models import FinishedGame, FinishedSeat
    from games.courses.models import Mark, Sitting
    from games.rooms.models import Room, new_code
    from games.study.models import Review

    reviews = Review.objects.filter(finished__room=sitting.room).select_related("finished")
    played = [(review.finished, review.finished.seats.get(seat=review.seat), review) for review in reviews]
    marks = Mark.objects.bulk_create(
        like(sitting.mark, student_id=each.pk, assignment_id=assignment.pk) for each in students
    )
    rows: dict[Any, list[Any]] = {model: [] for model in (Room, Sitting, FinishedGame, FinishedSeat, Review)}
    for student, mark in zip(students, marks, strict=True):
        code = new_code()
        rows[Room].append(like(sitting.room, code=code))
        rows[Sitting].append(like(sitting, mark_id=mark.pk, room_id=code))
        for game, seat, review in played if with_games else ():
            game_id = uuid4()
            rows[FinishedGame].append(like(game, id=game_id, room_id=code))
            rows[FinishedSeat].append(like(seat, game_id=game_id, player_id=student.player_id))
            rows[Review].append(like(review, finished_id=game_id, player_id=student.player_id))
    for model, copies in rows.items():
        model.objects.bulk_create(copies, batch_size=500)


def run() -> dict[str, dict[str, float]]:
    from tests.courses.classroom import body

    call_command("migrate", verbosity=0)
    call_command("collectstatic", interactive=False, verbosity=0)
    call_command("load_samples", stdout=sys.stderr)
    teacher, sitting = play_one_homework()
    fill_the_course(sitting)
    execute("ANALYZE")
    student = sitting.mark.student
    url, desk, phone = student.course.get_absolute_url(), *(Client(SERVER_NAME="localhost") for _ in "12")
    desk.force_login(teacher.user)
    phone.post(student.personal_path)

    def get(browser: Client, path: str) -> bytes:
        if (response := browser.get(path)).status_code != 200:
            raise SystemExit(f"{path} answered {response.status_code}.")
        content: bytes = body(response)
        return content

    if get(desk, f"{url}gradebook.csv").count(b'"done"') != STUDENTS * ASSIGNMENTS:
        raise SystemExit("The gradebook is not full.")
    start = time.perf_counter()
    decisions = get(desk, f"{url}decisions.csv")
    download = {
        "ms": round((time.perf_counter() - start) * 1000),
        "rows": decisions.count(b"\n") - 1,
        "megabytes": round(len(decisions) / 1e6),
    }
    return {
        "gradebook": measure(partial(get, desk, f"{url}gradebook/")),
        "gradebook for Canvas": measure(partial(get, desk, f"{url}gradebook.csv?for=canvas")),
        "teacher's first page": measure(partial(get, desk, url)),
        "student's page": measure(partial(get, phone, url)),
        "all decisions": download,
    }


def main() -> None:
    with throwaway_database(postgres="--postgres" in sys.argv):
        print(json.dumps(run()))


if __name__ == "__main__":
    main()
