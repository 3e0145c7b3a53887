from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.moderation import ReadOnly
from games.archive.models import FinishedGame


@admin.register(FinishedGame)
class FinishedGameAdmin(ReadOnly, admin.ModelAdmin[FinishedGame]):
    """Shows no cards or results: the same cards may still be in play at another table."""

    list_display = ["ended_at", "game", "status", "played_by", "pool", "visibility"]
    list_filter = ["status", "visibility", "needs_rating", "needs_grading"]
    search_fields = ["=id", "=room__code", "seats__player__name"]
    search_help_text = "A game's id, a room's code or a player's name."
    ordering = ["-ended_at"]
    show_full_result_count = False
    readonly_fields = ["played_by", "needs_rating", "needs_grading"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[FinishedGame]:
        return FinishedGame.objects.with_players().defer("record_json").order_by(*self.ordering)

    def played_by(self, game: FinishedGame) -> str:
        return ", ".join(player.name for player in game.players)
