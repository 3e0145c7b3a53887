"""What the trainer's views share. Each page has one stage, which htmx swaps without loading the page."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget
from django_htmx.middleware import HtmxDetails

from accounts.visitors import current_player, ensure_player
from games.rules.refusal import Refusal
from games.training import catalogue
from games.training.models import Run

View = Callable[..., HttpResponse]


def stage_view(view: View) -> View:
    """A refusal leaves the stage as it is, with whatever was typed, and shows its message there."""

    @wraps(view)
    def explained(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except Refusal as refusal:
            if HtmxDetails(request) and refusal.code != "not_yours":
                return show_problem(refusal)
            messages.error(request, refusal.message)
            front = redirect("training:front")
            return HttpResponseClientRedirect(front.url) if HtmxDetails(request) else front

    return never_cache(explained)


def show_problem(refusal: Refusal) -> HttpResponse:
    return reswap(retarget(HttpResponse(escape(refusal.message)), "#problem"), "innerHTML")


def show(request: HttpRequest, url: str, template: str, context: dict[str, Any]) -> HttpResponse:
    """The stage alone for htmx, and otherwise the whole page, whose address is `url`."""
    if HtmxDetails(request):
        return render(request, template, context)
    if request.method == "POST":
        return redirect(url)
    page = {**context, "stage": template, "stylesheets": catalogue.stylesheets()}
    return render(request, "training/page.html", page)


def my_run(request: HttpRequest, run_id: int, modes: Collection[str]) -> Run:
    player = current_player(request)
    run = Run.objects.filter(pk=run_id, player=player, mode__in=modes).first()
    if player is None or run is None:
        if request.method == "GET":
            raise Http404
        raise Refusal("not_yours", "That was started by another player, or before you logged in or out.")
    if request.method == "POST":
        # This refuses a banned player, and keeps a guest's cookie alive.
        player = ensure_player(request)
    run.player = player
    return run
