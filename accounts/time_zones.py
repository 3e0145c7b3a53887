"""The reader's time zone: the one they chose, or else their browser's, which a script puts in a cookie."""

from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from accounts.visitors import current_player

COOKIE = "time_zone"


@cache
def zone_names() -> dict[str, str]:
    """Each zone that can be chosen, with its label."""
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return {name: name.replace("_", " ") for name in ["UTC", *places]}


class TimeZoneField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"choices": zone_names, **options})


class TimeZoneMiddleware(MiddlewareMixin):
    """Activates the reader's zone, and sets `request.reader_zone`, which is None while it is unknown."""

    def process_request(self, request: HttpRequest) -> None:
        name = request.COOKIES.get(COOKIE, "")
        name = name if name in zone_names() else ""
        if player := current_player(request):
            if name and name != player.time_zone and not player.chose_time_zone:
                _remember(player, name)
            else:
                name = player.time_zone
        zone = ZoneInfo(name) if name else None
        vars(request)["reader_zone"] = zone
        timezone.activate(zone or timezone.get_default_timezone())

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        timezone.deactivate()
        return response


def choose_zone(player: Player, name: str) -> None:
    """With an empty name, the player follows their browser again."""
    player.time_zone, player.chose_time_zone = name or player.time_zone, bool(name)
    player.save(update_fields=["time_zone", "chose_time_zone"])


def _remember(player: Player, name: str) -> None:
    Player.objects.filter(pk=player.pk, chose_time_zone=False, anonymised_at=None).update(time_zone=name)
