"""A course's lock, which every change to its roster, lessons or homework holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.courses.models import Course
from games.rules.refusal import Refusal


@contextmanager
def locked(course: Course, *, even_if_archived: bool = False) -> Iterator[None]:
    """A course is locked before its groups and rooms. Nothing that a move needs waits for it."""
    with transaction.atomic():
        try:
            course.refresh_from_db(from_queryset=Course.objects.select_for_update(no_key=True))
        except Course.DoesNotExist:
            raise Refusal("no_such_course", "This course has been deleted.") from None
        if course.archived_at and not even_if_archived:
            raise Refusal("course_archived", "This course is archived, so it can be read but not changed.")
        yield
