from datetime import datetime
from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.moderation import ReadOnly, log_action
from games.archive.models import FinishedGame, FollowUp, FollowUpQuerySet


@admin.register(FinishedGame)
class FinishedGameAdmin(ReadOnly, admin.ModelAdmin[FinishedGame]):
    """Shows no cards or results: the same cards may still be in play at another table."""

    list_display = ["ended_at", "game", "status", "played_by", "pool", "visibility"]
    list_filter = ["status", "visibility"]
    search_fields = ["=id", "=room__code", "seats__player__name"]
    search_help_text = "A game's id, a room's code or a player's name."
    ordering = ["-ended_at"]
    show_full_result_count = False
    readonly_fields = ["played_by"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[FinishedGame]:
        return FinishedGame.objects.with_players().defer("record_json").order_by(*self.ordering)

    def played_by(self, game: FinishedGame) -> str:
        return ", ".join(player.name for player in game.players)


class FailingFilter(admin.SimpleListFilter):
    title = "state"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("failing", "Failing")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return cast(FollowUpQuerySet, queryset).failing() if self.value() else queryset


@admin.register(FollowUp)
class FollowUpAdmin(ReadOnly, admin.ModelAdmin[FollowUp]):
    list_display = ["kind", "error", "attempts", "next_attempt", "queued_at", "game"]
    list_filter = [FailingFilter, "kind"]
    ordering = ["pk"]
    actions = ["retry"]
    show_full_result_count = False

    def next_attempt(self, follow_up: FollowUp) -> datetime:
        return follow_up.due_at

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("archive.change_followup")

    @admin.action(description="Try again now", permissions=["retry"])
    def retry(self, request: HttpRequest, queryset: QuerySet[FollowUp]) -> None:
        if first := queryset.first():
            log_action(request, first, f"Asked for another attempt, of {queryset.count():,} in all.")
        now = timezone.now()
        queryset.filter(due_at__gt=now).update(due_at=now)
        self.message_user(
            request, "They will be tried again in a moment. Each leaves this list once it is done."
        )
