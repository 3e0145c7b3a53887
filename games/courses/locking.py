"""A course's lock, which every change to its roster, lessons, homework or marks holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Model

from accounts import locking
from games.courses.models import Course
from games.rules.refusal import Refusal


@contextmanager
def locked(course: Course, *rows: Model, even_if_archived: bool = False) -> Iterator[None]:
    """As `accounts.locking.locked`, and refuses an archived course. No move ever waits for this lock."""
    with locking.locked(course, *rows):
        if course.archived_at and not even_if_archived:
            raise Refusal("course_archived", "This course is archived, so it can be read but not changed.")
        yield
