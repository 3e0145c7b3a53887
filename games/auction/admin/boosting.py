from typing import Any

from django.contrib import admin
from django.utils import timezone

from games.auction import boosting
from games.staff.admin.reports import Report
from games.staff.models import Boosting


@admin.register(Boosting)
class BoostingAdmin(Report):
    def figures(self) -> dict[str, Any]:
        return {
            "pairs": boosting.likely_pairs(timezone.now()),
            "days": boosting.DAYS,
            "fewest": boosting.FEWEST_GIFTS,
            "percent": round(100 * boosting.SMALLEST_SHARE),
        }
