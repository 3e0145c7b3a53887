from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone

from accounts.models import Player
from games.auction import boosting
from games.staff.admin.pages import require
from games.staff.admin.reports import Report
from games.staff.models import Boosting
from leaderboards.strikes import results_together
from leaderboards.striking import confirm_and_strike, may_strike


@admin.register(Boosting)
class BoostingAdmin(Report):
    template = "admin/auction/boosting.html"

    def figures(self) -> dict[str, Any]:
        return {"pairs": boosting.likely_pairs(timezone.now()), "days": boosting.DAYS}

    def get_urls(self) -> list[URLPattern]:
        strike = self.admin_site.admin_view(self.strike_view)
        return [*super().get_urls(), path("<int:first>-<int:second>/strike/", strike, name="strike_pair")]

    def strike_view(self, request: HttpRequest, first: int, second: int) -> HttpResponse:
        require(self.has_view_permission(request) and may_strike(request))
        one = get_object_or_404(Player, pk=first)
        other = get_object_or_404(Player.objects.exclude(pk=first), pk=second)
        what = f"Every public lot that {one} and {other} have played together"
        log = [(one, f"Struck their lots with {other}"), (other, f"Struck their lots with {one}")]
        question = confirm_and_strike(self, request, results_together(one, other), what, log)
        return question or redirect("admin:staff_boosting_changelist")
