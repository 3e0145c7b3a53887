"""Keeps each `Mark` in step with the games and trainer lessons behind it.

Marks are stored, so that a gradebook reads one row for each student and assignment, and not every game. A
periodic job marks new games, and a page that shows marks first catches up on whatever the job has yet to do.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from games.archive.models import FinishedGame, FinishedSeat
from games.courses.models import Assignment, Course, Lesson, Mark, Sitting, Student
from games.rooms.models import Stage
from games.study.models import Review
from games.study.reviews import review_of
from games.training.lessons import progress

# How long a page, or one run of the job, may go on grading. The rest is left for the next.
SECONDS_TO_CATCH_UP = 0.3
MARKS_AT_A_TIME = 100
# The job looks at lessons for this long after a round starts. A page looks at all of its course's.
LESSON_WATCHED = timedelta(hours=6)
# A homework game with nothing to grade gave nothing away.
FLAWLESS = 100.0


class Played(NamedTuple):
    player_id: int
    room: str
    ended_at: datetime
    accuracy: float | None
    is_graded: bool


def mark_recent_work() -> None:
    """The periodic job."""
    stop_at = time.monotonic() + SECONDS_TO_CATCH_UP
    recent = Lesson.objects.filter(group__rounds__started_at__gt=timezone.now() - LESSON_WATCHED)
    _mark_homework(Sitting.objects.all(), stop_at)
    _mark_lessons(Lesson.objects.filter(pk__in=recent), stop_at)


def catch_up(course: Course, student: Student | None = None, seconds: float | None = None) -> bool:
    """Mark a course's new work, or one student's. False if time ran out before it was all graded."""
    stop_at = time.monotonic() + (SECONDS_TO_CATCH_UP if seconds is None else seconds)
    students = course.students.filter(pk=student.pk) if student else course.students.all()
    is_whole = _mark_homework(Sitting.objects.filter(mark__student__in=students), stop_at)
    # A lesson under way is left to the job, or every student's phone would mark the whole class.
    lessons = course.lessons.filter(group__finished_at__isnull=False) if student else course.lessons.all()
    is_whole &= _mark_lessons(lessons, stop_at)
    if not course.archived_at:
        _mark_trainer(course, students)
    return is_whole


def mark_student(student: Student) -> None:
    """Work out all of a student's marks again, as after a merge. The course must be locked."""
    Sitting.objects.filter(mark__student=student).update(is_settled=False, marked_version=None)
    student.course.lessons.exclude(games_marked=0).update(games_marked=None)


def people_in(games: QuerySet[FinishedGame]) -> QuerySet[FinishedSeat]:
    """The people's seats in these games, in the order played, each with its `accuracy` if it `is_graded`."""
    review = Review.objects.filter(finished=OuterRef("game"), seat=OuterRef("seat"))
    return (
        FinishedSeat.objects.filter(game__in=games, player__kind=Player.Kind.PERSON)
        .annotate(accuracy=Subquery(review.values("accuracy")), is_graded=Exists(review))
        .order_by("game__ended_at", "game__number")
    )


def games_of_lessons(lessons: Iterable[Lesson]) -> QuerySet[FinishedGame]:
    groups = [lesson.group_id for lesson in lessons if lesson.group_id]
    return FinishedGame.objects.filter(room__group_table__round__group__in=groups)


def _graded(games: QuerySet[FinishedGame], stop_at: float) -> list[Played]:
    """Grades until the time is up. A game that is left ungraded still counts as played."""
    columns = "game", "seat", "player", "game__room", "game__ended_at", "accuracy", "is_graded"
    found = []
    for game_id, seat, *values in people_in(games).values_list(*columns):
        played = Played(*values)
        if not played.is_graded and time.monotonic() < stop_at:
            review = review_of(FinishedGame.objects.with_players().get(pk=game_id), seat)
            played = played._replace(accuracy=review.accuracy if review else None, is_graded=True)
        found.append(played)
    return found


def _mark_homework(sittings: QuerySet[Sitting], stop_at: float) -> bool:
    changed = sittings.filter(is_settled=False).exclude(marked_version=F("room__version"))
    mark_ids = sorted(set(changed.values_list("mark", flat=True)))
    is_whole = True
    for start in range(0, len(mark_ids), MARKS_AT_A_TIME):
        if start and time.monotonic() > stop_at:
            return False
        is_whole &= _mark_sittings(mark_ids[start : start + MARKS_AT_A_TIME], stop_at)
    return is_whole


def _mark_sittings(mark_ids: Sequence[int], stop_at: float) -> bool:
    # The rooms are read before their games, so a game that ends in between is marked again next time.
    sittings = list(Sitting.objects.filter(mark__in=mark_ids).select_related("room", "mark__assignment"))
    games = FinishedGame.objects.filter(room__sitting__mark__in=mark_ids)
    played = _graded(games.exclude(status=FinishedGame.Status.CLOSED), stop_at)
    ungraded = {game.room for game in played if not game.is_graded}
    marks = {sitting.room_id: sitting.mark for sitting in sittings}
    by_mark: dict[Mark, list[Played]] = {mark: [] for mark in marks.values()}
    for game in played:
        if game.room in marks:
            by_mark[marks[game.room]].append(game)
    for mark, its_games in by_mark.items():
        assert mark.assignment
        # Two entries that were merged may have more between them. The first ones count, not the best.
        counted = its_games[: mark.assignment.count]
        graded = [game.accuracy for game in counted if game.is_graded]
        accuracies = [FLAWLESS if accuracy is None else accuracy for accuracy in graded]
        _fill(mark, [game.ended_at for game in counted], accuracies)
    sittings = [sitting for sitting in sittings if sitting.room_id not in ungraded]
    for sitting in sittings:
        sitting.marked_version, sitting.is_settled = sitting.room.version, sitting.room.stage == Stage.ENDED
    with transaction.atomic():
        Mark.objects.bulk_update(by_mark, ["finish_times", "accuracy"])
        Sitting.objects.bulk_update(sittings, ["marked_version", "is_settled"])
    return not ungraded


def _mark_lessons(lessons: QuerySet[Lesson], stop_at: float) -> bool:
    held = list(lessons.exclude(group=None).select_related("course"))
    counts = dict(games_of_lessons(held).values_list("room__group_table__round__group").annotate(Count("pk")))
    is_whole = True
    for lesson in held:
        if (count := counts.get(lesson.group_id, 0)) == lesson.games_marked:
            continue
        played = _graded(games_of_lessons([lesson]), stop_at)
        is_graded = all(game.is_graded for game in played)
        is_whole &= is_graded
        students = lesson.course.students_by_player()
        by_student = defaultdict(list)
        for game in played:
            if game.player_id in students:
                by_student[students[game.player_id]].append(game)
        marks = [
            _fill(
                Mark(student_id=student_id, lesson=lesson),
                [game.ended_at for game in games],
                [game.accuracy for game in games if game.accuracy is not None],
            )
            for student_id, games in by_student.items()
        ]
        with transaction.atomic():
            _store(marks, "lesson")
            Lesson.objects.filter(pk=lesson.pk).update(games_marked=count if is_graded else None)
    return is_whole


def _mark_trainer(course: Course, students: QuerySet[Student]) -> None:
    """A mark only ever gains lessons, so it outlasts the trainer's own rows and a change of player."""
    assignments: list[Assignment] = list(course.assignments.filter(game=""))
    if not assignments:
        return
    wanted = set(students.values_list("pk", flat=True))
    players = {
        player: student for player, student in course.students_by_player().items() if student in wanted
    }
    # By student and lesson, when it was first completed and how well.
    firsts: dict[tuple[int, str], tuple[datetime, float]] = {}
    for (player_id, key), run in progress(players).items():
        if run.completed_at and run.accuracy is not None:
            this = run.completed_at, run.accuracy
            firsts[players[player_id], key] = min(this, firsts.get((players[player_id], key), this))
    stored = Mark.objects.filter(assignment__in=assignments, student__in=students)
    done = {
        (row[0], row[1]): len(row[2]) for row in stored.values_list("student", "assignment", "finish_times")
    }
    marks = []
    for assignment in assignments:
        for student_id in wanted:
            runs = [
                firsts[student_id, key] for key in assignment.trainer_lessons if (student_id, key) in firsts
            ]
            if len(runs) > done.get((student_id, assignment.pk), 0):
                mark = Mark(student_id=student_id, assignment=assignment)
                marks.append(_fill(mark, [at for at, _ in runs], [accuracy for _, accuracy in runs]))
    _store(marks, "assignment")


def _fill(mark: Mark, times: Sequence[datetime], accuracies: Sequence[float]) -> Mark:
    mark.finish_times = sorted(int(moment.timestamp()) for moment in times)
    mark.accuracy = fmean(accuracies) if accuracies else None
    return mark


def _store(marks: list[Mark], activity: str) -> None:
    """Leaves a teacher's rulings and extensions alone. Sorted, so that two writers can't deadlock."""
    Mark.objects.bulk_create(
        sorted(marks, key=lambda mark: (mark.student_id, mark.assignment_id or 0)),
        update_conflicts=True,
        unique_fields=["student", activity],
        update_fields=["finish_times", "accuracy"],
    )
