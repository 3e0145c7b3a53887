"""The Auction on the staff's pages."""

from datetime import datetime

from django.http import HttpRequest
from django.urls import reverse

from games.auction.models import Lot
from games.charts.lines import Line, LineChart, line_chart
from games.charts.scale import NOT_NEGATIVE
from games.staff.parts import StaffPart, staff_parts
from games.staff.telemetry import DAY, day_labels, midnights


class AuctionStaffPart(StaffPart):
    permissions = {
        "auction.estimate": "view",
        "auction.curatedlot": "view add change delete",
        "auction.lot": "view",
    }
    pages = {
        "Lots and markets": {"auction.CuratedLot": ("Curated lots", "Pick or upload lots")},
        "Records": {"auction.Lot": ("Finished lots", "Look one up, or strike it")},
    }
    game_page = "admin:auction_lot_change"

    def shortcuts(self, request: HttpRequest) -> list[tuple[str, str]]:
        if not request.user.has_perm("auction.add_curatedlot"):
            return []
        return [
            ("Curate a lot", reverse("admin:auction_curatedlot_add")),
            ("Upload lots", reverse("admin:auction_curatedlot_upload")),
        ]

    def games_per_day(self, now: datetime) -> LineChart:
        return lots_per_day(now)


def lots_per_day(now: datetime) -> LineChart:
    days = midnights(now)
    # Counting each day's stretch of the index is much quicker than grouping rows by their date.
    counts = [Lot.objects.filter(revealed_at__gte=day, revealed_at__lt=day + DAY).count() for day in days]
    return line_chart(
        f"Lots per day: {sum(counts):,} in all",
        day_labels(days),
        [Line("Lots", counts)],
        "{:,.0f}".format,
        bounds=NOT_NEGATIVE,
    )


staff_parts.register("auction", AuctionStaffPart())
