from typing import Any, cast

from django.contrib import admin
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.moderation import log_action
from games.archive.models import FinishedGame
from games.staff import reporting
from games.staff.admin.pages import require
from games.staff.admin.reports import Report
from games.staff.models import PlayerReport
from games.staff.parts import StaffPart, staff_parts

MOST_LISTED = 100


def open_reports(request: HttpRequest) -> QuerySet[PlayerReport]:
    """Only a superuser reads a report about a member of staff, or an agent of theirs."""
    waiting = PlayerReport.objects.filter(closed_at=None)
    if cast(User, request.user).is_superuser:
        return waiting
    staff = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True))
    return waiting.exclude(player__user__in=staff).exclude(player__owner__in=staff)


def _page_of(game: FinishedGame) -> str:
    """A report shows nothing of a game itself. The game's own admin page knows what is still sealed."""
    part = staff_parts.get(game.game)
    return reverse((part or StaffPart).game_page, args=[game.pk])


@admin.register(PlayerReport)
class PlayerReportAdmin(Report):
    template = "admin/staff/player_reports.html"

    def figures(self, request: HttpRequest) -> dict[str, Any]:
        waiting = (
            open_reports(request).select_related("reporter", "player", "game").defer("game__record_json")
        )
        reports = list(waiting.order_by("made_at")[:MOST_LISTED])
        same_players = PlayerReport.objects.filter(player__in=[each.player_id for each in reports])
        reporters = dict(same_players.values_list("player").annotate(Count("reporter", distinct=True)))
        return {
            "reports": [
                (each, reporters.get(each.player_id), each.game and _page_of(each.game)) for each in reports
            ]
        }

    def get_urls(self) -> list[URLPattern]:
        close = self.admin_site.admin_view(require_POST(self.close_view))
        return [*super().get_urls(), path("<int:pk>/close/", close, name="close_report")]

    def close_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request.user.has_perm("staff.change_playerreport"))
        with transaction.atomic():
            if (report := open_reports(request).filter(pk=pk).first()) and reporting.close(report):
                log_action(request, report.player or report, f"Closed report {pk}.")
        return redirect("admin:staff_playerreport_changelist")
