"""Setting homework, following it, and a student's way into it."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.courses import homework, marking, planning
from games.courses.forms import AssignmentForm
from games.courses.gradebook import gradebook, mean
from games.courses.models import Assignment, Course, Student
from games.courses.views.shared import errors_shown_in, posted, student_view, teacher_view
from games.rooms.web.views import send_to_seat, wait_for_page
from games.rules.refusal import Refusal

TRAINER = "trainer"
TRAINER_ADVICE = (
    "Each lesson explains one idea, and then sets puzzles until the student has solved a few. "
    "The mark is the share of the lessons that they complete, even if they did so before you set it."
)


@teacher_view
def new(request: HttpRequest, course: Course) -> HttpResponse:
    kinds = {game.key: game.title for game, _ in homework.assignables.all()} | {TRAINER: "Trainer lessons"}
    kind = request.GET.get("kind", "")
    kind = kind if kind in kinds else next(iter(kinds))
    assignment = Assignment(course=course, game="" if kind == TRAINER else kind)
    next_week = timezone.localtime() + timedelta(days=7)
    initial = {"due_at": next_week.replace(hour=23, minute=59)}
    return _edit(request, AssignmentForm(posted(request), assignment, initial), kinds=kinds, kind=kind)


@teacher_view
def edit(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    return _edit(request, AssignmentForm(posted(request), get_object_or_404(course.assignments, pk=pk)))


def _edit(request: HttpRequest, form: AssignmentForm, **context: object) -> HttpResponse:
    assignment, course = form.instance, form.instance.course
    if form.is_valid():
        with errors_shown_in(form):
            planning.save_assignment(assignment, form.cleaned_data)
            return redirect(assignment)
    part = homework.assignables.get(assignment.game)
    context |= {"course": course, "form": form, "advice": part.advice if part else TRAINER_ADVICE}
    return render(request, "courses/edit_homework.html", context)


@teacher_view
def progress(request: HttpRequest, course: Course, pk: int) -> HttpResponse:
    assignment = get_object_or_404(course.assignments, pk=pk)
    is_grading = not marking.catch_up(course)
    book = gradebook(course, timezone.now())
    rows = [
        (line.student, work) for line in book.lines for work in line.homework if work.assignment == assignment
    ]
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
    room = homework.play(student, assignment, timezone.now())
    return send_to_seat(wait_for_page(request, room), student.player)
