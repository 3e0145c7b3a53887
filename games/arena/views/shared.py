from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.visitors import current_player
from games.arena import visibility
from games.rules.refusal import Refusal


def with_competition(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Pass the view the competition in place of its key. A Refusal is shown on the competition's page."""

    @never_cache
    @wraps(view)
    def wrapped(request: HttpRequest, key: str, **arguments: Any) -> HttpResponseBase:
        player = current_player(request)
        try:
            competition = visibility.find(key, player.pk if player else None)
        except Refusal as refusal:
            return _missing(request, refusal)
        try:
            return view(request, competition, **arguments)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(competition)

    return wrapped


def _missing(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return render(request, "arena/missing.html", {"refusal": refusal}, status=404)
