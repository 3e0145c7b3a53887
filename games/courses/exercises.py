"""Homework that is one of the trainer's exercises. It is kept apart from the student's own practice."""

from collections.abc import Mapping
from datetime import datetime

from games.courses import homework, marking
from games.courses.locking import locked
from games.courses.models import Assignment, ExerciseSitting, Student
from games.training import chance


def current_sitting(student: Student, assignment: Assignment) -> ExerciseSitting | None:
    """The one under way, or else the last to be finished."""
    sittings = ExerciseSitting.objects.filter(mark__student=student, mark__assignment=assignment)
    return sittings.filter(finished_at=None).first() or sittings.order_by("finished_at", "pk").last()


def start(student: Student, assignment: Assignment, now: datetime) -> None:
    """A student who has a sitting under way keeps it, so there is no way to be rid of a bad one."""
    with locked(assignment.course, assignment, student):
        mark = homework.begin(student, assignment, now)
        homework.refuse_if_done(assignment, len(mark.finish_times))
        if not mark.exercise_sittings.filter(finished_at=None).exists():
            exercise = homework.exercise_of(assignment)
            first_variant = exercise.variants({})[0].key
            mark.exercise_sittings.create(state=exercise.dump(exercise.start(chance.rng, first_variant)))


def act(student: Student, assignment: Assignment, step: str, form: Mapping[str, str], now: datetime) -> None:
    """Take the step of that name, unless it has been taken. Raises Refusal for bad input."""
    with locked(assignment.course, assignment, student):
        sitting = current_sitting(student, assignment)
        if sitting is None or sitting.finished_at or sitting.next_step != step:
            return
        exercise = homework.exercise_of(assignment)
        state = exercise.act(exercise.load(sitting.state), form, chance.rng)
        sitting.state, sitting.score = exercise.dump(state), exercise.score(state)
        sitting.steps_taken += 1
        sitting.finished_at = None if sitting.score is None else now
        sitting.save()
        if sitting.finished_at:
            marking.mark_homework(sitting.mark)
