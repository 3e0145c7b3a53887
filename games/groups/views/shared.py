from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.models import Player
from games.groups import standings
from games.groups.models import Group
from games.rules.refusal import Refusal

View = Callable[..., HttpResponse]

SEEN_EVERY = timedelta(seconds=15)
# Every phone in the room asks for the same standings.
STANDINGS_SECONDS = 2


def group_view(view: View) -> View:
    """Finds the group, and turns a refusal into a message on its page."""

    @never_cache
    @wraps(view)
    def found(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        group = Group.objects.select_related("host").filter(code=code.upper()).first()
        if group is None:
            return no_such_group(request, code)
        try:
            return view(request, group, **kwargs)
        except ValidationError as error:
            messages.error(request, error.messages[0])
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect(group)

    return found


def no_such_group(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "groups/code.html", {"wrong": True, "code": code}, status=404)


def is_host(request: HttpRequest, group: Group) -> bool:
    return request.user.is_authenticated and request.user.pk == group.host.user_id


def host_view(view: View) -> View:
    @group_view
    @wraps(view)
    def guarded(request: HttpRequest, group: Group, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(group.get_absolute_url())
        if not is_host(request, group) or group.host.banned_at:
            raise PermissionDenied
        if timezone.now() - group.host.seen_at > SEEN_EVERY:
            Player.objects.filter(pk=group.host_id).update(seen_at=timezone.now())
        return view(request, group, **kwargs)

    return guarded


def recent_standings(group: Group) -> standings.Standings:
    key = f"group-standings:{group.code}:{group.finished_at is not None}"
    found = cache.get_or_set(key, lambda: standings.standings(group), STANDINGS_SECONDS)
    assert isinstance(found, standings.Standings)
    return found
