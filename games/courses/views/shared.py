"""Who may open a course's pages. Every view under /courses/<key>/ is wrapped by one of these."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from typing import Any

from asgiref.sync import sync_to_async
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache

from accounts.visitors import current_player
from games.courses.devices import student_in
from games.courses.models import Course
from games.rooms.web.views import refusals_shown

View = Callable[..., HttpResponseBase]


def course_view(*, for_teacher: View | None = None, for_student: View | None = None) -> View:
    """A teacher's view is passed the course, and a student's their own entry. Dates are in the course's zone.

    Anyone else gets the page that a course which doesn't exist gives.
    """

    @never_cache
    def admitted(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponseBase:
        if course := Course.objects.filter(key=key).first():
            player = current_player(request)
            if for_teacher and player and not player.banned_at and course.is_taught_by(player):
                return _run(request, course, lambda: for_teacher(request, course, **kwargs))
            if for_student and (student := student_in(request, course)):
                return _run(request, course, lambda: for_student(request, student, **kwargs))
        return render(request, "courses/outside.html", status=HTTPStatus.NOT_FOUND)

    return admitted


def teacher_view(view: View) -> View:
    return wraps(view)(course_view(for_teacher=view))


def student_view(view: View) -> View:
    return wraps(view)(course_view(for_student=view))


def _run(request: HttpRequest, course: Course, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    with timezone.override(course.zone), refusals_shown(request):
        return view()
    return redirect(course)


def posted(request: HttpRequest) -> Any:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


@contextmanager
def errors_shown_in(form: BaseForm) -> Iterator[None]:
    """An action's ValidationError ends the block and goes on the form, which keeps what was typed."""
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error)


def csv_file(course: Course, name: str, text: str) -> HttpResponse:
    return HttpResponse(text, headers=_csv_headers(course, name))


def streamed_csv_file(course: Course, name: str, pieces: Iterator[str]) -> StreamingHttpResponse:
    """Under ASGI, Django would gather all of a plain iterator's pieces before it sent the first."""

    async def one_at_a_time() -> AsyncIterator[str]:
        while piece := await sync_to_async(lambda: next(pieces, ""))():
            yield piece

    # GZipMiddleware would compress each piece as a file of its own, and Chromium reads only the first.
    headers = _csv_headers(course, name) | {"Content-Encoding": "identity"}
    return StreamingHttpResponse(one_at_a_time(), headers=headers)


def _csv_headers(course: Course, name: str) -> dict[str, str | None]:
    disposition = content_disposition_header(True, f"{slugify(course.title) or 'course'}-{name}.csv")
    return {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": disposition}
