from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse

from accounts.moderation import ReadOnly, ask_why, given_reason
from games.arena import holding
from games.arena.models import UNFINISHED, Competition, Entry, Status


class EntryInline(ReadOnly, admin.TabularInline[Entry, Competition]):
    model = Entry
    fields = ["agent", "owner", "is_removed", "seen_at"]


@admin.register(Competition)
class CompetitionAdmin(admin.ModelAdmin[Competition]):
    """Shows no deal or table. Competitions are made on the site, where staff can also have one recur."""

    list_display = [
        "title",
        "game",
        "holder",
        "access",
        "starts_at",
        "status",
        "deals_played",
        "repeat_hours",
    ]
    list_filter = ["status", "access", "repeat_hours"]
    list_select_related = ["holder"]
    search_fields = ["=key", "title", "holder__name"]
    ordering = ["-starts_at"]
    fields = [
        *("title", "repeat_hours", "game", "holder", "access", "course", "starts_at", "deals"),
        *("clock_seconds", "status", "deals_played", "note"),
    ]
    inlines = [EntryInline]
    actions = ["stop_competitions"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Competition | None = None) -> bool:
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Competition | None = None) -> list[str]:
        editable = ["title", "repeat_hours"] if obj and obj.status == Status.SCHEDULED else ["title"]
        return [name for name in map(str, self.fields) if name not in editable]

    def save_model(
        self, request: HttpRequest, obj: Competition, form: ModelForm[Competition], change: bool
    ) -> None:
        # The director may have changed the other fields since this row was read.
        obj.save(update_fields=form.changed_data)

    @admin.action(description="Stop the selected competitions", permissions=["change"])
    def stop_competitions(self, request: HttpRequest, queryset: QuerySet[Competition]) -> HttpResponse | None:
        competitions = list(queryset.filter(status__in=UNFINISHED))
        if (reason := given_reason(request)) is None:
            effect = "The deals already finished stand. A competition that recurs won't be held again."
            return ask_why(self, request, "Stop", competitions, effect)
        for competition in competitions:
            holding.stop(competition, "Staff stopped it.")
            self.log_change(request, competition, f"Stopped the competition: {reason}")
        self.message_user(request, f"Competitions stopped: {len(competitions)}.")
        return None
