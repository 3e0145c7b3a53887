"""The gradebook, and the files that a teacher takes away."""

from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.throttle import Throttle
from games.courses import marking, sheets
from games.courses.decisions import codebook_csv, decisions_csv
from games.courses.gradebook import gradebook
from games.courses.models import Course
from games.courses.views.shared import csv_file, streamed_csv_file, teacher_view
from games.rules.refusal import Refusal

# While a class is playing, some game is always in the queue. A file need not wait for the very latest.
FILE_MAY_LAG = timedelta(seconds=5)
ORDERS = ("attendance", "completion", "accuracy")
SYSTEMS = {"canvas": sheets.for_canvas, "moodle": sheets.for_moodle}

decision_files = Throttle("course-decisions", most=10, minutes=60)


@teacher_view
def page(request: HttpRequest, course: Course) -> HttpResponse:
    is_grading = marking.waiting(course).exists()
    book = gradebook(course, timezone.now())
    selection = sheets.select(book)
    section, order = request.GET.get("section", ""), request.GET.get("order", "")
    if section:
        book.lines[:] = [line for line in book.lines if line.student.is_in(section)]
    if order in ORDERS:
        # Lowest first, since a teacher sorts to find who needs help.
        book.lines.sort(key=lambda line: getattr(line, order) or 0)
    context = {
        "course": course,
        "tab": "gradebook",
        "book": book,
        "averages": book.averages(),
        "is_grading": is_grading,
        "sections": course.sections(),
        "section": section,
        "orders": ORDERS,
        "order": order,
        "selection": selection,
    }
    return render(request, "courses/gradebook.html", context)


@teacher_view
def download(request: HttpRequest, course: Course) -> HttpResponse:
    system = request.GET.get("for", "spreadsheet")
    if system not in ("spreadsheet", *SYSTEMS):
        raise Http404
    _refuse_if_behind(course)
    book = gradebook(course, timezone.now())
    measures = [each for each in sheets.MEASURES if each in request.GET.getlist("measure", ["mark"])]
    columns = sheets.Columns(measures, with_totals="totals" in request.GET)
    try:
        text = SYSTEMS[system](book, columns) if system in SYSTEMS else sheets.for_a_spreadsheet(book)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        # The roster offers to merge each pair.
        return redirect(
            "courses:roster" if refusal.code == "listed_twice" else "courses:gradebook", course.key
        )
    return csv_file(course, f"gradebook-{system}", text)


@teacher_view
def decisions(request: HttpRequest, course: Course) -> StreamingHttpResponse:
    _refuse_if_behind(course)
    if not decision_files.spend(course.pk):
        raise Refusal("too_fast", f"This file can be downloaded {decision_files.most} times an hour.")
    return streamed_csv_file(course, "decisions", decisions_csv(course))


@teacher_view
def codebook(request: HttpRequest, course: Course) -> HttpResponse:
    return csv_file(course, "codebook", codebook_csv())


def _refuse_if_behind(course: Course) -> None:
    if marking.waiting(course).filter(queued_at__lt=timezone.now() - FILE_MAY_LAG).exists():
        raise Refusal("still_grading", "The latest games are still being graded. Try again in a minute.")
