"""Adding and changing a course's lessons and homework. `changes` are a valid form's cleaned data."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q

from games.courses.locking import locked
from games.courses.models import MAX_ASSIGNMENTS, MAX_LESSONS, Assignment, Lesson

# What students are to do, which is fixed once any of them has begun.
WORK_FIELDS = ("count", "bots", "trainer_lessons")


def save_lesson(lesson: Lesson, changes: Mapping[str, Any]) -> None:
    """Raises ValidationError for what the teacher can put right in the form."""
    course = lesson.course
    with locked(course, *_if_stored(lesson)):
        if not lesson.pk and course.lessons.count() >= MAX_LESSONS:
            raise ValidationError(f"A course can have {MAX_LESSONS} lessons.")
        if lesson.group_id and changes["plan"] != lesson.plan:
            raise ValidationError("This lesson has just been opened, so its plan can't change.")
        _save(lesson, changes)


def save_assignment(assignment: Assignment, changes: Mapping[str, Any]) -> None:
    """Raises ValidationError for what the teacher can put right in the form."""
    course = assignment.course
    if "trainer_lessons" in changes:
        changes = {**changes, "count": len(changes["trainer_lessons"])}
    with locked(course, *_if_stored(assignment)):
        others = course.assignments.exclude(pk=assignment.pk)
        if others.count() >= MAX_ASSIGNMENTS:
            raise ValidationError(f"A course can have {MAX_ASSIGNMENTS} assignments.")
        if others.filter(title=changes["title"]).exists():
            raise ValidationError(
                {"title": "Other homework has this title, and the gradebook's columns must differ."}
            )
        changes_work = any(
            changes[name] != getattr(assignment, name) for name in changes.keys() & WORK_FIELDS
        )
        if changes_work and is_begun(assignment):
            raise ValidationError("A student has just begun this, so only its text and dates can change.")
        _save(assignment, changes)


def is_begun(assignment: Assignment) -> bool:
    begun = ~Q(finish_times=[]) | Q(sittings__isnull=False) | Q(exercise_sittings__isnull=False)
    return bool(assignment.pk) and assignment.marks.filter(begun).exists()


def _if_stored(row: Lesson | Assignment) -> list[Lesson | Assignment]:
    return [row] if row.pk else []


def _save(row: Lesson | Assignment, changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        setattr(row, name, value)
    row.save()
