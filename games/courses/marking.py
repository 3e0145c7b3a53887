"""Keeps each `Mark` in step with the games, exercises and trainer lessons behind it.

Marks are stored, so that a gradebook reads one row for each student and assignment, and not every game. A
mark is never adjusted. It is worked out afresh from what was played, while the course is locked, so it makes
no difference how often, how late or in what order that is done.
"""

import logging
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from statistics import fmean
from typing import Any, NamedTuple

from django.db import DatabaseError
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.locking import lock_all
from accounts.models import Player
from games.archive import follow_ups
from games.archive.models import FinishedGame, FinishedSeat, FollowUp
from games.courses import homework
from games.courses.locking import locked
from games.courses.models import Course, Lesson, Mark, Student
from games.groups.mode import GroupMode
from games.groups.results import counted_seats
from games.rooms.models import Seat
from games.study.models import Review
from games.study.reviews import review_of
from games.training.lessons import progress

logger = logging.getLogger(__name__)


class Result(NamedTuple):
    """One finished game, exercise or trainer lesson. It has no accuracy if it had nothing to grade."""

    finished_at: datetime
    accuracy: float | None


def mark_student(student: Student) -> None:
    """Work out all of a student's marks again, as after a merge. The course must be locked."""
    for mark in student.marks.exclude(assignment=None).exclude(assignment__game=""):
        mark_homework(mark)
    for lesson in student.course.lessons.exclude(group=None):
        _mark_lesson(lesson, [student.pk])
    mark_trainer_lessons(student.course, student)


def mark_homework(mark: Mark) -> None:
    """For a game or an exercise. The course must be locked."""
    assignment = mark.assignment
    assert assignment
    if assignment.exercise:
        finished = mark.exercise_sittings.order_by("finished_at", "pk")
        results = [Result(each.finished_at, each.score) for each in finished if each.finished_at]
    else:
        results = [Result(seat.ended_at, seat.accuracy) for seat in _graded(homework.finished_seats(mark))]
    if not homework.is_graded(assignment):
        results = [result._replace(accuracy=None) for result in results]
    # Two entries that were merged may have more between them. The first ones count, not the best.
    _fill(mark, results[: assignment.count]).save(update_fields=["finish_times", "accuracy"])


def _mark_lesson(lesson: Lesson, student_ids: Collection[int]) -> None:
    everyone = lesson.course.students_by_player()
    students = {player: student for player, student in everyone.items() if student in student_ids}
    games = games_of_lessons([lesson])
    # A student with no seat keeps their mark, since a login may have taken the seats to another account.
    dealt_in = FinishedSeat.objects.filter(game__in=games, player__in=students).values_list(
        "player", flat=True
    )
    results: dict[int, list[Result]] = {students[player]: [] for player in dealt_in}
    for seat in _graded(counted_seats(games).filter(player__in=students)):
        results[students[seat.player_id]].append(Result(seat.ended_at, seat.accuracy))
    _store([_fill(Mark(student_id=pk, lesson=lesson), each) for pk, each in results.items()], "lesson")


def mark_trainer_lessons(course: Course, student: Student | None = None) -> None:
    """A trainer lesson leaves no game to queue, and may be older than its homework. So readers call this."""
    if _trainer_gains(course, student):
        with locked(course, even_if_archived=True):
            _store(_trainer_gains(course, student), "assignment")


def _trainer_gains(course: Course, student: Student | None) -> list[Mark]:
    """A mark only ever gains lessons, so it outlasts the trainer's own rows and a change of player."""
    if course.archived_at or not (assignments := list(course.assignments.filter(game=""))):
        return []
    everyone = course.students_by_player()
    students = {player: pk for player, pk in everyone.items() if student is None or pk == student.pk}
    # By student and lesson, when it was first completed and how well.
    firsts: dict[tuple[int, str], Result] = {}
    for (player_id, key), run in progress(students).items():
        if run.completed_at and run.accuracy is not None:
            this = Result(run.completed_at, run.accuracy)
            firsts[students[player_id], key] = min(this, firsts.get((students[player_id], key), this))
    stored = Mark.objects.filter(assignment__in=assignments, student__in=students.values())
    done = {row[:2]: len(row[2]) for row in stored.values_list("student", "assignment", "finish_times")}
    marks = []
    for assignment in assignments:
        for pk in set(students.values()):
            results = [firsts[pk, key] for key in assignment.trainer_lessons if (pk, key) in firsts]
            if len(results) > done.get((pk, assignment.pk), 0):
                marks.append(_fill(Mark(student_id=pk, assignment=assignment), results))
    return marks


def _fill(mark: Mark, results: Sequence[Result]) -> Mark:
    accuracies = [result.accuracy for result in results if result.accuracy is not None]
    mark.finish_times = sorted(int(result.finished_at.timestamp()) for result in results)
    mark.accuracy = fmean(accuracies) if accuracies else None
    return mark


def _store(marks: list[Mark], activity: str) -> None:
    """Leaves a teacher's rulings and extensions alone."""
    Mark.objects.bulk_create(
        marks,
        update_conflicts=True,
        unique_fields=["student", activity],
        update_fields=["finish_times", "accuracy"],
    )


def games_of_lessons(lessons: Iterable[Lesson]) -> QuerySet[FinishedGame]:
    groups = [lesson.group_id for lesson in lessons if lesson.group_id]
    return FinishedGame.objects.filter(room__group_table__round__group__in=groups)


def with_accuracy(seats: QuerySet[FinishedSeat]) -> QuerySet[Any]:
    """The people among these seats, in the order played, each with its `accuracy` if it `is_graded`."""
    review = Review.objects.filter(finished=OuterRef("game"), seat=OuterRef("seat"))
    return (
        seats.filter(player__kind=Player.Kind.PERSON)
        .annotate(accuracy=Subquery(review.values("accuracy")), is_graded=Exists(review))
        .annotate(ended_at=F("game__ended_at"))
        .order_by("game__ended_at", "game__number")
    )


def _graded(seats: QuerySet[FinishedSeat]) -> list[Any]:
    """As `with_accuracy`, after grading any seat that has no review."""
    found = list(with_accuracy(seats))
    for seat in found:
        if not seat.is_graded:
            seat.accuracy = _grade(seat)
    return found


def _grade(seat: FinishedSeat) -> float | None:
    try:
        review = review_of(FinishedGame.objects.with_players().get(pk=seat.game_id), seat.seat)
    except DatabaseError:
        raise
    except Exception:
        # A grader's fault must not cost a student the game. Staff see it fail in the queue of grades.
        logger.exception("%s could not be graded", seat)
        return None
    return review.accuracy if review else None


def _lessons_at(room_code: str) -> QuerySet[Lesson]:
    return Lesson.objects.filter(group__rounds__tables__room=room_code)


def _is_in_a_course(game: FinishedGame) -> bool:
    if game.room.mode == GroupMode.key:
        return _lessons_at(game.room_id).exists()
    return game.room.mode == homework.HomeworkMode.key


def _grade_room(game: FinishedGame) -> str:
    """Grading is slow, so it is done before the course is locked. This game gets today's grader."""
    for seat in with_accuracy(FinishedSeat.objects.filter(game__room=game.room_id)):
        if seat.game_id == game.pk or not seat.is_graded:
            _grade(seat)
    return game.room_id


def _mark_room(code: str) -> None:
    marks, lessons = Mark.objects.filter(sittings__room=code), _lessons_at(code)
    courses = [*marks.values_list("student__course", flat=True), *lessons.values_list("course", flat=True)]
    lock_all(Course.objects.filter(pk__in=courses))
    # Only now are the rows read, since a merge or a deletion may have had the lock first.
    for mark in marks:
        mark_homework(mark)
    for lesson in lessons:
        # Not only this game's players: each lot makes the round longer for someone who has left it.
        players = Seat.objects.filter(room=code).values("player")
        students = lesson.course.students.filter(Q(player__in=players) | Q(former_players__in=players))
        _mark_lesson(lesson, set(students.values_list("pk", flat=True)))


MARKS = follow_ups.Kind("marks", _mark_room, is_wanted=_is_in_a_course, prepare=_grade_room)


def waiting(course: Course, student: Student | None = None) -> QuerySet[FollowUp]:
    """The queued work that would change a course's marks, or one student's."""
    queued = FollowUp.objects.filter(kind=MARKS.key)
    in_a_lesson = Q(game__room__group_table__round__group__lesson__course=course)
    if student is None:
        return queued.filter(in_a_lesson | Q(game__room__sitting__mark__student__course=course))
    in_a_lesson &= Q(game__room__seats__player__studying=student)
    return queued.filter(in_a_lesson | Q(game__room__sitting__mark__student=student))
