from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.moderation import ReadOnly
from games.auction.models import Bid, Estimate, Hand, Lot, Position
from games.rules.money import dollars


class HandInline(ReadOnly, admin.TabularInline[Hand, Lot]):
    model = Hand
    ordering = ["seat"]


class PositionInline(ReadOnly, admin.TabularInline[Position, Lot]):
    model = Position
    ordering = ["index"]


class BidInline(ReadOnly, admin.TabularInline[Bid, Lot]):
    model = Bid
    ordering = ["sequence"]
    readonly_fields = ["in_dollars"]
    fields = ["street", "seat", "in_dollars", "placed_at"]

    @admin.display(description="amount")
    def in_dollars(self, bid: Bid) -> str:
        return dollars(bid.amount)


class EstimateInline(ReadOnly, admin.TabularInline[Estimate, Lot]):
    model = Estimate
    ordering = ["street", "seat"]
    readonly_fields = ["in_dollars"]
    fields = ["street", "seat", "in_dollars"]

    @admin.display(description="amount")
    def in_dollars(self, estimate: Estimate) -> str:
        return dollars(estimate.amount)


@admin.register(Lot)
class LotAdmin(ReadOnly, admin.ModelAdmin[Lot]):
    """Finished lots only: a live one would show its cards and sealed bids."""

    list_display = ["id", "revealed_at", "category", "pool", "worth", "winner", "paid", "gained"]
    list_filter = ["pool", "category", "counted"]
    list_select_related = ["winner"]
    search_fields = ["=id", "=room__code", "winner__name"]
    ordering = ["-revealed_at"]
    show_full_result_count = False
    fields = [
        *("room", "number", "pool", "counted", "category", "payout_range", "street", "worth", "winner"),
        *("paid", "gained", "dealt_at", "revealed_at", "fingerprint", "salt"),
    ]
    readonly_fields = ["payout_range", "worth", "paid", "gained"]
    inlines = [HandInline, PositionInline, BidInline, EstimateInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lot]:
        return super().get_queryset(request).filter(revealed_at__isnull=False)

    @admin.display(description="range")
    def payout_range(self, lot: Lot) -> str:
        return f"{dollars(lot.low)}–{dollars(lot.high)}"

    @admin.display(description="true value", ordering="true_value")
    def worth(self, lot: Lot) -> str:
        return dollars(lot.true_value or 0)

    @admin.display(description="winning bid", ordering="price")
    def paid(self, lot: Lot) -> str:
        return dollars(lot.price)

    @admin.display(description="profit", ordering="profit")
    def gained(self, lot: Lot) -> str:
        return dollars(lot.profit, signed=True)
