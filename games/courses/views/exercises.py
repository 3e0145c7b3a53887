"""The page on which a student does an exercise that was set as homework. It is the trainer's own stage."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django_htmx.middleware import HtmxDetails

from accounts.visitors import ensure_player
from games.courses import exercises, homework
from games.courses.models import Student
from games.courses.views.shared import student_view
from games.rules.refusal import Refusal
from games.training.views.stage import show, show_problem


@student_view
def exercise(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    try:
        return _act_and_show(request, student, pk)
    except Refusal as refusal:
        if HtmxDetails(request):
            return show_problem(refusal)
        raise


def _act_and_show(request: HttpRequest, student: Student, pk: int) -> HttpResponse:
    assignment = get_object_or_404(student.course.assignments, pk=pk)
    if request.method == "POST":
        # This refuses a banned player, and keeps a guest's cookie alive.
        ensure_player(request)
        exercises.act(student, assignment, request.GET.get("step", ""), request.POST.dict(), timezone.now())
    if not (sitting := exercises.current_sitting(student, assignment)):
        return redirect(student.course)
    chosen = homework.exercise_of(assignment)
    context = {
        "title": assignment.title,
        "assignment": assignment,
        "done": len(sitting.mark.finish_times),
        "exercise": chosen,
        "run": sitting,
        "screen": chosen.screen(chosen.load(sitting.state)),
        "act_url": f"{request.path}?step={sitting.next_step}",
    }
    stage = "courses/exercise.html#result" if sitting.finished_at else "courses/exercise.html#play"
    return show(request, request.path, stage, context)
