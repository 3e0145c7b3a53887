from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.admin import PlayerAdmin
from accounts.models import Player
from accounts.moderation import ReadOnly, ask_why, given_reason, log_action
from games.rules.money import dollars
from leaderboards.ledger import strike_lot, strike_player
from leaderboards.models import Entry, Rating, Rule

_EFFECT = "Each result gets a reversing entry in the ledger. The games' records stay. This can't be undone."


def may_strike(request: HttpRequest) -> bool:
    """A strike adds entries, so it takes the permission to add them."""
    return request.user.has_perm("leaderboards.add_entry")


@admin.register(Entry)
class EntryAdmin(ReadOnly, admin.ModelAdmin[Entry]):
    list_display = ["revealed_at", "player", "pool", "amount", "won", "note", "lot_id"]
    list_filter = ["pool", "rule", "uncontested_gain", ("reverses", admin.EmptyFieldListFilter)]
    list_select_related = ["player", "reversal"]
    search_fields = ["player__name", "lot_id"]
    search_help_text = "A player's name or a lot's id."
    ordering = ["-pk"]
    show_full_result_count = False
    actions = ["strike_lots"]

    @admin.display(description="Profit", ordering="profit")
    def amount(self, entry: Entry) -> str:
        return dollars(entry.profit, signed=True)

    def note(self, entry: Entry) -> str:
        if entry.reverses_id:
            return f"Reversal: {entry.reason}"
        if hasattr(entry, "reversal"):
            return "Struck"
        rule = entry.counted.rule
        return f"{dollars(entry.withheld)} did not count. {Rule(rule).label}." if rule else ""

    @admin.action(description="Strike these lots from the boards", permissions=["strike"])
    def strike_lots(self, request: HttpRequest, entries: QuerySet[Entry]) -> HttpResponse | None:
        lots = {entry.lot_id: entry for entry in entries}
        if (reason := given_reason(request)) is None:
            names = [f"Lot {lot_id}, for all its players" for lot_id in lots]
            return ask_why(self, request, "Strike from the boards", names, _EFFECT)
        reversed_ = 0
        for lot_id, entry in lots.items():
            with transaction.atomic():
                if count := strike_lot(lot_id, reason):
                    reversed_ += count
                    log_action(request, entry, f"Struck lot {lot_id} from the boards: {reason}")
        self.message_user(request, f"Results struck: {reversed_}.")
        return None

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return may_strike(request)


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
    actions = [*PlayerAdmin.actions, "strike_players"]

    @admin.action(description="Strike from the boards", permissions=["strike"])
    def strike_players(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        if (reason := given_reason(request)) is None:
            return ask_why(self, request, "Strike from the boards", list(players), _EFFECT)
        reversed_ = 0
        for player in players:
            with transaction.atomic():
                if count := strike_player(player, reason):
                    reversed_ += count
                    log_action(request, player, f"Struck from the boards: {reason}")
        self.message_user(request, f"Results struck: {reversed_}.")
        return None

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return may_strike(request)
