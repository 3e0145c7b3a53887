"""One student's marks and games, for their teacher and for themselves."""

from copy import copy
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.archive.models import FinishedGame, Visibility
from games.courses import marking, rulings
from games.courses.forms import ExceptionForm, StudentForm
from games.courses.gradebook import gradebook
from games.courses.models import Course, Student
from games.courses.roster import entries
from games.courses.views.shared import posted, student_view, teacher_view
from games.groups.results import counted_seats
from games.rooms.web.invites import invite_to
from games.rules.refusal import Refusal

GAMES_A_PAGE = 30


def _games_page(request: HttpRequest, student: Student) -> Page[Any]:
    """The student's seats in this course's games, newest first. Their other games are no business of it."""
    players = [*student.former_players.values_list("pk", flat=True), student.player_id]
    in_course = Q(room__sitting__mark__student=student) | Q(
        room__group_table__round__group__lesson__course=student.course_id
    )
    games = FinishedGame.objects.filter(in_course, seats__player__in=players).exclude(
        visibility=Visibility.HIDDEN
    )
    titles = (
        "game__room__sitting__mark__assignment__title",
        "game__room__group_table__round__group__lesson__title",
    )
    seats = marking.with_accuracy(counted_seats(games).filter(player__in=players)).reverse()
    seats = seats.annotate(title=Coalesce(*titles), game_key=F("game__game"))
    return Paginator(seats, GAMES_A_PAGE).get_page(request.GET.get("page"))


@teacher_view
def student(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    entry = get_object_or_404(course.students, pk=pk)
    # The form has a copy of its own, since it writes even invalid values to its instance.
    form = StudentForm(posted(request), instance=copy(entry))
    if form.is_valid():
        entries.change(entry, form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(entry)
    is_grading = marking.waiting(course, entry).exists()
    context = {
        "course": course,
        "is_grading": is_grading,
        "tab": "roster",
        "student": entry,
        "line": gradebook(course, timezone.now(), entry).lines[0],
        "games": _games_page(request, entry),
        "form": form,
        "exception_form": ExceptionForm(course),
        "others": course.students.exclude(pk=pk),
        "invite": invite_to(request, entry.personal_path),
    }
    return render(request, "courses/student.html", context)


@student_view
def my_games(request: HttpRequest, student: Student) -> HttpResponse:
    context = {"course": student.course, "games": _games_page(request, student)}
    return render(request, "courses/my_games.html", context)


@teacher_view
@require_POST
def exception(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    entry, form = get_object_or_404(course.students, pk=pk), ExceptionForm(course, request.POST)
    if not form.is_valid():
        raise Refusal("bad_exception", "Choose the homework, and give a whole date and time or none.")
    rulings.set_exception(entry, **form.cleaned_data)
    messages.success(request, "Saved.")
    return redirect(entry)


@teacher_view
@require_POST
def reissue(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    entry = get_object_or_404(course.students, pk=pk)
    entries.reissue(entry)
    messages.success(request, "The old code and link no longer work. Give the student the new one.")
    return redirect(entry)


@teacher_view
@require_POST
def remove(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    entries.remove(get_object_or_404(course.students, pk=pk))
    messages.success(request, "The student and their marks have been removed.")
    return redirect("courses:roster", course.key)
