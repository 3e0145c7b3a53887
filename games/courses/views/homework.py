"""Setting homework, following it, and a student's way into it."""

from collections.abc import Iterator
from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.courses import exercises, homework, marking, planning
from games.courses.forms import AssignmentForm
from games.courses.gradebook import gradebook, mean
from games.courses.models import Assignment, Course, Student
from games.courses.views.shared import errors_shown_in, posted, student_view, teacher_view
from games.rooms.game import game_named
from games.rooms.web.views import send_to_seat, wait_for_page
from games.rules.refusal import Refusal

TRAINER = "trainer"
TRAINER_ADVICE = (
    "Each lesson explains one idea, and then sets puzzles until the student has solved a few. "
    "The mark is the share of the lessons that they complete, even if they did so before you set it."
)


@teacher_view
def new(request: HttpRequest, course: Course) -> HttpResponse:
    choices = dict(_new_homework(course))
    kind = request.GET.get("kind", "")
    kind = kind if kind in choices else next(iter(choices))
    kinds = {key: _tab_title(each) for key, each in choices.items()}
    next_week = timezone.localtime() + timedelta(days=7)
    initial = {"due_at": next_week.replace(hour=23, minute=59)}
    return _edit(request, AssignmentForm(posted(request), choices[kind], initial), kinds=kinds, kind=kind)


def _new_homework(course: Course) -> Iterator[tuple[str, Assignment]]:
    """An unsaved assignment of each kind, with the kind's key."""
    for game, part in homework.assignables.all():
        yield game.key, Assignment(course=course, game=game.key)
        for key in part.exercises:
            yield key, Assignment(course=course, game=game.key, exercise=key)
    yield TRAINER, Assignment(course=course)


def _tab_title(assignment: Assignment) -> str:
    if assignment.exercise:
        return homework.exercise_of(assignment).title
    return game_named(assignment.game).title if assignment.game else "Trainer lessons"


@teacher_view
def edit(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    return _edit(request, AssignmentForm(posted(request), get_object_or_404(course.assignments, pk=pk)))


def _edit(request: HttpRequest, form: AssignmentForm, **context: object) -> HttpResponse:
    assignment, course = form.instance, form.instance.course
    if form.is_valid():
        with errors_shown_in(form):
            planning.save_assignment(assignment, form.cleaned_data)
            return redirect(assignment)
    part = homework.assignable_of(assignment)
    context |= {"course": course, "form": form, "advice": part.advice if part else TRAINER_ADVICE}
    return render(request, "courses/edit_homework.html", context)


@teacher_view
def progress(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    assignment = get_object_or_404(course.assignments, pk=pk)
    is_grading = marking.waiting(course).exists()
    book = gradebook(course, timezone.now())
    rows = [(line, work) for line in book.lines for work in line.homework if work.assignment == assignment]
    context = {
        "course": course,
        "is_grading": is_grading,
        "assignment": assignment,
        "has_opened": assignment in book.assignments,
        "trainer_lessons": homework.trainer_lessons(assignment),
        "rows": rows,
        "finished": sum(work.is_complete for _, work in rows),
        "late": sum(work.status == "late" for _, work in rows),
        "accuracy": mean(work.accuracy for _, work in rows),
    }
    return render(request, "courses/homework.html", context)


@teacher_view
@require_POST
def delete(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    homework.delete(get_object_or_404(course.assignments, pk=pk))
    messages.success(request, "The homework and its marks have been deleted.")
    return redirect(course)


@student_view
@require_POST
def play(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    assignment = student.course.assignments.exclude(game="").filter(pk=pk).first()
    if assignment is None or student.player is None:
        raise Refusal("no_such_homework", "That homework is no longer set.")
    if assignment.exercise:
        exercises.start(student, assignment, timezone.now())
        return redirect("courses:exercise", student.course.key, pk)
    room = homework.play(student, assignment, timezone.now())
    return send_to_seat(wait_for_page(request, room), student.player)
