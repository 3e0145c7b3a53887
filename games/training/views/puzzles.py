"""The pages of the modes, and the forms that answer a puzzle and ask for the next."""

from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from accounts.visitors import current_player, ensure_player
from games.rooms.web.invites import invite_to
from games.training import attempts, catalogue
from games.training.models import Attempt, Run
from games.training.modes import MODES, mode_of
from games.training.modes.base import Mode
from games.training.modes.daily import Daily
from games.training.modes.lesson import LessonMode
from games.training.modes.mistakes import Mistakes
from games.training.modes.puzzles import Puzzles
from games.training.modes.sprint import Sprint
from games.training.views.stage import my_run, show, stage_view


@stage_view
def puzzles(request: HttpRequest, theme: str = "") -> HttpResponse:
    mode = Puzzles(theme, hard=request.GET.get("hard") == "1")
    if not mode.kinds:
        raise Http404
    return _open(request, mode)


@stage_view
def lesson(request: HttpRequest, key: str) -> HttpResponse:
    if key not in catalogue.lessons():
        raise Http404
    return _open(request, LessonMode(key))


@stage_view
def sprint(request: HttpRequest) -> HttpResponse:
    return _open(request, Sprint())


@stage_view
def daily(request: HttpRequest) -> HttpResponse:
    return _open(request, Daily.current(current_player(request), timezone.now()))


@stage_view
def my_mistakes(request: HttpRequest) -> HttpResponse:
    return _open(request, Mistakes())


@require_POST
@stage_view
def answer(request: HttpRequest, run_id: int, number: int) -> HttpResponse:
    # Read first, so that the server's own delays cost a sprinter nothing.
    now = timezone.now()
    run = my_run(request, run_id, MODES)
    attempt = get_object_or_404(run.attempts, number=number)
    attempts.answer(attempt, request.POST.get("answer", ""), now)
    if attempt.answered_at and mode_of(run).explains:
        return _puzzle(request, attempt, now)
    return _whatever_is_next(request, run, now)


@require_POST
@stage_view
def next_puzzle(request: HttpRequest, run_id: int) -> HttpResponse:
    return _whatever_is_next(request, my_run(request, run_id, MODES), timezone.now())


@require_POST
@stage_view
def stop(request: HttpRequest, run_id: int) -> HttpResponse:
    """Only a sprint can be given up. The other modes wait for the player to come back."""
    run, now = my_run(request, run_id, [Sprint.name]), timezone.now()
    attempts.stop(run, now)
    return _whatever_is_next(request, run, now)


@require_GET
@stage_view
def review(request: HttpRequest, run_id: int, number: int) -> HttpResponse:
    answered = my_run(request, run_id, MODES).attempts.exclude(answered_at=None)
    return _puzzle(request, get_object_or_404(answered, number=number), timezone.now(), is_review=True)


def _open(request: HttpRequest, mode: Mode) -> HttpResponse:
    """POST starts a run. GET makes nothing, not even a guest, and shows where the player left off."""
    now = timezone.now()
    if request.method == "POST":
        return _whatever_is_next(request, attempts.start(ensure_player(request), mode, now), now)
    run = attempts.latest_run(current_player(request), mode)
    if run and not run.is_over(now) and (attempt := attempts.last_attempt(run)):
        return _puzzle(request, attempt, now)
    return _cover(request, mode, run if run and run.is_over(now) else None, now)


def _whatever_is_next(request: HttpRequest, run: Run, now: datetime) -> HttpResponse:
    if attempt := attempts.serve(run, now):
        return _puzzle(request, attempt, now)
    return _cover(request, mode_of(run), run, now)


def _cover(request: HttpRequest, mode: Mode, run: Run | None, now: datetime) -> HttpResponse:
    context = {"mode": mode, "title": mode.title, "run": run, "link": invite_to(request, mode.url).url}
    context |= mode.cover(current_player(request), run, now)
    return show(request, mode.url, f"training/{mode.name}.html#cover", context)


def _puzzle(request: HttpRequest, attempt: Attempt, now: datetime, is_review: bool = False) -> HttpResponse:
    run = attempt.run
    mode = mode_of(run)
    context = {
        "mode": mode,
        "title": mode.title,
        "run": run,
        "attempt": attempt,
        "question": attempt.question(),
        # The answer is worked out only once the player has given theirs.
        "verdict": None if attempt.answer is None else attempt.judge(attempt.answer),
        "is_review": is_review,
        "is_last": run.is_over(now),
        "progress": {} if is_review else mode.progress(run, now),
    }
    return show(request, mode.url, "training/puzzle.html", context)
