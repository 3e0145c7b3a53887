from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.utils import timezone

from accounts.admin import PlayerAdmin
from accounts.models import Player
from accounts.moderation import ReadOnly, ask_why, given_reason, log_action
from games.rules.money import dollars
from leaderboards import strikes
from leaderboards.models import Entry, Rating, Rule, Strike, is_struck
from leaderboards.striking import confirm_and_strike, may_strike, outranks_all

NAMES_SHOWN = 5


@admin.register(Entry)
class EntryAdmin(ReadOnly, admin.ModelAdmin[Entry]):
    list_display = ["revealed_at", "player", "pool", "amount", "won", "note", "lot_id"]
    list_filter = ["pool", "rule", "uncontested_gain", ("reverses", admin.EmptyFieldListFilter)]
    list_select_related = ["player"]
    search_fields = ["player__name", "lot_id"]
    search_help_text = "A player's name or a lot's id."
    ordering = ["-pk"]
    show_full_result_count = False
    actions = ["strike_lots"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).annotate(is_struck=is_struck())

    @admin.display(description="Profit", ordering="profit")
    def amount(self, entry: Entry) -> str:
        return dollars(entry.profit, signed=True)

    def note(self, entry: Any) -> str:
        if entry.reverses_id:
            return f"Reversal: {entry.reason}"
        if entry.is_struck:
            return "Struck"
        return f"{dollars(entry.withheld)} did not count. {Rule(entry.rule).label}." if entry.rule else ""

    @admin.action(description="Strike these lots from the boards", permissions=["strike"])
    def strike_lots(self, request: HttpRequest, entries: QuerySet[Entry]) -> HttpResponse | None:
        lots = {entry.lot_id: entry for entry in entries}
        results = Entry.objects.filter(lot_id__in=entries.values("lot_id"))
        log = [(entry, f"Struck lot {lot_id}") for lot_id, entry in lots.items()]
        return confirm_and_strike(self, request, results, "These lots, for all their players", log)

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return may_strike(request)


@admin.register(Strike)
class StrikeAdmin(ReadOnly, admin.ModelAdmin[Strike]):
    list_display = ["__str__", "made_at", "covers", "reason", "undone_at"]
    list_display_links = None
    list_per_page = 25
    fields = ["made_at", "covers", "reason", "undone_at"]
    search_fields = ["reason"]
    ordering = ["-pk"]
    actions = ["undo"]

    def covers(self, strike: Strike) -> str:
        names = list(_players_in([strike]).values_list("name", flat=True))
        more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
        count = strike.results.count()
        return f"{count:,} result{pluralize(count)} of {', '.join(names[:NAMES_SHOWN])}{more}"

    @admin.action(description="Undo these strikes", permissions=["strike"])
    def undo(self, request: HttpRequest, chosen: QuerySet[Strike]) -> HttpResponse | None:
        if not (standing := list(chosen.filter(undone_at=None))):
            self.message_user(request, "Those strikes are undone already.", "warning")
            return None
        if not outranks_all(self, request, _players_in(standing).select_related("user", "owner")):
            return None
        if (reason := given_reason(request)) is None:
            subjects = [f"{strike}, on {self.covers(strike)}: {strike.reason}" for strike in standing]
            effect = "These results count again for boards and ratings, unless another strike covers them."
            return ask_why(self, request, "Undo", subjects, effect)
        restored = 0
        for strike in standing:
            with transaction.atomic():
                if (count := strikes.undo(strike, reason)) is not None:
                    restored += count
                    log_action(request, strike, f"Undone: {reason}")
        self.message_user(request, f"Results restored: {restored:,}.")
        return None

    def has_view_permission(self, request: HttpRequest, obj: Strike | None = None) -> bool:
        return request.user.has_perm("leaderboards.view_entry")

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return may_strike(request)


def _players_in(chosen: list[Strike]) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=Entry.objects.filter(strikes__in=chosen).values("player")).order_by(
        "pk"
    )


@admin.register(Rating)
class RatingAdmin(ReadOnly, admin.ModelAdmin[Rating]):
    list_display = ["player", "pool", "points", "uncertainty", "lots", "rated_at", "listed_until"]
    list_filter = ["pool"]
    list_select_related = ["player"]
    search_fields = ["player__name"]
    ordering = ["pool", "-points"]
    show_full_result_count = False

    @admin.display(ordering="deviation")
    def uncertainty(self, rating: Rating) -> str:
        return f"±{rating.as_of(timezone.now()).deviation:.0f}"

    def has_view_permission(self, request: HttpRequest, obj: Rating | None = None) -> bool:
        """Ratings are public, so whoever may read the ledger needs no new permission."""
        return request.user.has_perm("leaderboards.view_entry")


# Accounts know nothing of the boards, so the players' admin gets this action from here.
admin.site.unregister(Player)


@admin.register(Player)
class ScoredPlayerAdmin(PlayerAdmin):
    actions = [*PlayerAdmin.actions, "strike_players", "strike_their_lots"]

    @admin.action(description="Strike from the boards", permissions=["strike"])
    def strike_players(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        log = [(player, "Struck") for player in players]
        return confirm_and_strike(
            self, request, Entry.objects.filter(player__in=players), "Every lot of theirs", log
        )

    @admin.action(description="Strike from the boards, with their rivals' results", permissions=["strike"])
    def strike_their_lots(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        results = Entry.objects.filter(lot_id__in=Entry.objects.filter(player__in=players).values("lot_id"))
        log = [(player, "Struck their lots, for their rivals too,") for player in players]
        return confirm_and_strike(self, request, results, "Every lot of theirs, for all its players", log)

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return may_strike(request)
