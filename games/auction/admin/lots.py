from collections.abc import Iterable, Sequence
from operator import itemgetter

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.moderation import ReadOnly
from games.archive.models import FinishedGame
from games.auction.models import Estimate, Lot
from games.rules.money import dollars
from games.rules.records import Record

_POSITION_KEYS = ("market", "side", "entry", "current", "size", "source", "as_of")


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
        *("paid", "gained", "dealt_at", "revealed_at", "fingerprint", "salt", "players", "cards", "bids"),
    ]
    readonly_fields = ["payout_range", "worth", "paid", "gained", "players", "cards", "bids"]
    inlines = [EstimateInline]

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

    def players(self, lot: Lot) -> str:
        return _table(["Seat", "Player"], enumerate(_record_of(lot)["seats"], 1))

    def cards(self, lot: Lot) -> str:
        rows = (
            [position.get(key, "") for key in _POSITION_KEYS] for position in _record_of(lot)["positions"]
        )
        return _table([key.replace("_", " ").capitalize() for key in _POSITION_KEYS], rows)

    def bids(self, lot: Lot) -> str:
        """A bot's bids are not in the log, so they have no time."""
        moves = lot.room.moves.filter(phase__range=(lot.first_phase, lot.first_phase + lot.street - 1))
        last_move = {(move.phase, move.seat): move.at for move in moves.order_by("pk")}
        record = _record_of(lot)
        rows = (
            [
                street + 1,
                record["seats"][seat],
                dollars(amount),
                last_move.get((lot.first_phase + street, seat)),
            ]
            for street, bids in enumerate(record["streets"])
            for seat, amount in map(itemgetter("seat", "amount"), bids)
        )
        return _table(["Street", "Player", "Amount", "Last move"], rows)


def _record_of(lot: Lot) -> Record:
    return FinishedGame.objects.with_players().get(pk=lot.pk).record


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return render_to_string("admin/auction/lot/table.html", {"headings": headings, "rows": rows})
