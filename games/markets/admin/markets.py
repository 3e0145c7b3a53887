from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html

from games.markets.admin.feed import feed_context
from games.markets.admin.log import log_action, staff_id
from games.markets.admin.upload import upload_view
from games.markets.catalogue import ENOUGH, shelves
from games.markets.exporting import export_csv
from games.markets.models import Closure, Market, Status
from games.markets.taste import rescreen


@admin.register(Market)
class MarketAdmin(admin.ModelAdmin[Market]):
    """Prices and questions are the source's, so staff change them by upload and not by hand."""

    list_display = ["question", "category", "prices", "origin", "state"]
    list_filter = ["status", "category", "source", "usable"]
    search_fields = ["question", "=key", "=event"]
    ordering = ["-as_of", "key"]
    actions = ["retire", "restore", "export"]
    readonly_fields = ["usable"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Market | None = None) -> bool:
        return obj is None and super().has_change_permission(request)

    def get_urls(self) -> list[URLPattern]:
        upload = path("upload/", self.admin_site.admin_view(upload_view), name="markets_market_upload")
        return [upload, *super().get_urls()]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        context = feed_context(request) | {"title": "Markets", "shelves": shelves, "enough": ENOUGH}
        return super().changelist_view(request, context | (extra_context or {}))

    @admin.display(description="YES", ordering="current")
    def prices(self, market: Market) -> str:
        return f"{market.earlier}¢\u00a0→\u00a0{market.current}¢"

    @admin.display(description="source", ordering="as_of")
    def origin(self, market: Market) -> str:
        return format_html("{}<br>{}", market.source, f"{market.as_of:%d\u00a0%b\u00a0%Y}")

    @admin.display(description="status", ordering="status")
    def state(self, market: Market) -> str:
        return (
            "No usable move"
            if market.status == Status.OPEN and not market.usable
            else market.get_status_display()
        )

    @admin.action(description="Retire selected markets", permissions=["change"])
    @transaction.atomic
    def retire(self, request: HttpRequest, queryset: QuerySet[Market]) -> None:
        markets = self._logged(request, queryset.exclude(status=Status.RETIRED), "Retired.")
        self.message_user(request, f"Markets retired: {markets.update(status=Status.RETIRED)}.")

    @admin.action(description="Restore selected markets that staff retired", permissions=["change"])
    @transaction.atomic
    def restore(self, request: HttpRequest, queryset: QuerySet[Market]) -> None:
        markets = self._logged(request, queryset.filter(status=Status.RETIRED), "Restored.")
        closed_since = Exists(Closure.objects.filter(key=OuterRef("key"), as_of__gte=OuterRef("as_of")))
        closed = markets.filter(closed_since).update(status=Status.CLOSED)
        opened = markets.update(status=Status.OPEN)
        tasteless, _ = rescreen()
        self.message_user(
            request,
            f"Markets restored: {opened + closed}. Of those, closed at their source: {closed}. "
            f"On a tasteless subject: {tasteless}.",
        )

    @admin.action(description="Export selected markets as CSV", permissions=["view"])
    def export(self, request: HttpRequest, queryset: QuerySet[Market]) -> HttpResponse:
        markets = list(queryset)
        name = f"markets-{timezone.now():%Y-%m-%d}.csv"
        log_action(request, Market, f"Export to {name}", f"Markets exported: {len(markets)}.")
        return HttpResponse(
            export_csv(markets),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )

    def _logged(self, request: HttpRequest, markets: QuerySet[Market], message: str) -> QuerySet[Market]:
        LogEntry.objects.log_actions(staff_id(request), markets, CHANGE, message)
        return markets
