from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone

from accounts.moderation import ReadOnly
from games.staff import telemetry
from games.staff.admin.pages import page, require
from games.staff.models import Telemetry
from games.staff.parts import staff_parts


class Report(ReadOnly, admin.ModelAdmin[Any]):
    """One page in place of a model's list, with no way to its rows."""

    template: str

    def figures(self, request: HttpRequest) -> dict[str, Any]:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name=f"staff_{self.opts.model_name}_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(self.has_view_permission(request))
        title = str(self.opts.verbose_name_plural).capitalize()
        return page(self, request, self.template, title=title, **self.figures(request))


@admin.register(Telemetry)
class TelemetryAdmin(Report):
    template = "admin/staff/telemetry.html"

    def figures(self, request: HttpRequest) -> dict[str, Any]:
        now = timezone.now()
        return {
            "days": telemetry.DAYS,
            "games": telemetry.games_now(now),
            "clock": telemetry.clock_now(now),
            "per_day": [chart for part in staff_parts.parts() if (chart := part.games_per_day(now))],
            "game_panels": [part.telemetry_panels(now) for part in staff_parts.parts()],
        }
