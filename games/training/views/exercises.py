"""The page of one of the games' exercises, and the forms that play it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.visitors import current_player, ensure_player
from games.training import attempts, catalogue, exercises
from games.training.models import Run
from games.training.parts import Exercise
from games.training.views.stage import my_run, show, stage_view


@stage_view
def exercise(request: HttpRequest, key: str) -> HttpResponse:
    chosen = _exercise_or_404(key)
    if request.method == "POST":
        variant = request.POST.get("variant", "")
        return _show(
            request, chosen, exercises.start(ensure_player(request), chosen, variant, timezone.now())
        )
    return _show(request, chosen, exercises.latest_run(current_player(request), chosen))


@require_POST
@stage_view
def act(request: HttpRequest, key: str, run_id: int, step: int) -> HttpResponse:
    chosen, run = _exercise_or_404(key), my_run(request, run_id, [key])
    exercises.act(run, step, request.POST.dict(), timezone.now())
    return _show(request, chosen, run)


@require_POST
@stage_view
def resign(request: HttpRequest, key: str, run_id: int) -> HttpResponse:
    chosen, run = _exercise_or_404(key), my_run(request, run_id, [key])
    attempts.stop(run, timezone.now())
    return _show(request, chosen, run)


def _exercise_or_404(key: str) -> Exercise[Any]:
    if key not in catalogue.exercises():
        raise Http404
    return catalogue.exercises()[key]


def _show(request: HttpRequest, chosen: Exercise[Any], run: Run | None) -> HttpResponse:
    url = reverse("training:exercise", args=[chosen.key])
    context: dict[str, Any] = {"url": url, "exercise": chosen, "title": chosen.title, "run": run}
    if run and (run.score is not None or not run.finished_at):
        context["screen"] = chosen.screen(chosen.load(run.state))
    if run and not run.finished_at:
        return show(request, url, "training/exercise.html#play", context)
    context["variants"] = chosen.variants(exercises.bests(current_player(request), chosen))
    context["game"], _ = catalogue.home_of(chosen)
    return show(request, url, "training/exercise.html#cover", context)
