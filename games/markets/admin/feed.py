from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from accounts.moderation import ReadOnly
from games.markets.admin.log import log_action
from games.markets.feed import refresh_in_background
from games.markets.models import FeedRun


def feed_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "feed_is_on": settings.LIVE_MARKETS,
        "last_run": FeedRun.objects.first(),
        "may_refresh": request.user.has_perm("markets.change_market"),
    }


@admin.register(FeedRun)
class FeedRunAdmin(ReadOnly, admin.ModelAdmin[FeedRun]):
    list_display = ["started_at", "outcome", "pages", "added", "updated", "retired", "skips", "problem"]
    list_filter = ["outcome"]
    fields = [
        "started_at",
        "finished_at",
        "outcome",
        "problem",
        "pages",
        "added",
        "updated",
        "retired",
        "skips",
    ]

    @admin.display(description="skipped")
    def skips(self, run: FeedRun) -> str:
        return format_html_join("", "<div>{1} × {0}</div>", sorted(run.skipped.items())) or "0"

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, feed_context(request) | (extra_context or {}))

    def get_urls(self) -> list[URLPattern]:
        refresh = self.admin_site.admin_view(require_POST(self.refresh_view))
        return [path("refresh/", refresh, name="markets_feedrun_refresh"), *super().get_urls()]

    def refresh_view(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("markets.change_market"):
            raise PermissionDenied
        if not settings.LIVE_MARKETS:
            messages.error(request, "The live feed is off, so nothing was fetched.")
        elif refresh_in_background():
            log_action(request, FeedRun, "Refresh from Polymarket", "Started a refresh.")
            messages.success(request, "The refresh has started. Reload this page to follow it.")
        else:
            messages.warning(request, "A refresh is already running.")
        return redirect("admin:markets_market_changelist")
