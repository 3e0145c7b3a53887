from typing import Any

from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone

from accounts.models import Player
from accounts.moderation import ask_why, given_reason, log_action
from games.auction import boosting
from games.staff.admin.pages import require
from games.staff.admin.reports import Report
from games.staff.models import Boosting
from leaderboards import ledger
from leaderboards.admin import may_strike

_EFFECT = (
    "Both players' results in these lots get reversing entries in the ledger, and the lots no longer move "
    "any rating. Other players keep their results on the boards, and the records stay. This can't be undone."
)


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
        if (reason := given_reason(request)) is None:
            lots = ledger.results_together(one, other).unstruck().values("lot_id").distinct().count()
            subject = f"Every public lot that {one} and {other} have played together: {lots:,} in all"
            return ask_why(self, request, "Strike this pair's lots", [subject], _EFFECT)
        with transaction.atomic():
            if struck := ledger.strike_pair(one, other, reason):
                log_action(request, one, f"Struck their lots with {other} from the boards: {reason}")
                log_action(request, other, f"Struck their lots with {one} from the boards: {reason}")
        self.message_user(request, f"Results struck: {struck}.")
        return redirect("admin:staff_boosting_changelist")
