from django.contrib import admin
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from accounts.moderation import ReadOnly, ask_why, given_reason, log_action
from games.arena import holding
from games.arena.models import UNFINISHED, Competition, Entry, Status
from leaderboards.striking import outranks_all


class EntryInline(ReadOnly, admin.TabularInline[Entry, Competition]):
    model = Entry
    fields = ["agent", "owner", "is_removed", "seen_at"]


@admin.register(Entry)
class EntryAdmin(ReadOnly, admin.ModelAdmin[Entry]):
    list_display = ["agent", "owner_name", "competition", "is_removed"]
    list_display_links = None
    list_filter = ["is_removed"]
    list_select_related = ["agent", "owner__player", "competition"]
    linked_lookups = ["competition"]
    search_fields = ["agent__name", "competition__title", "=competition__key"]
    ordering = ["-pk"]
    actions = ["disqualify", "reinstate"]

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("arena.change_competition")

    @admin.display(description="Owner")
    def owner_name(self, entry: Entry) -> str | None:
        return entry.owner.player.name if entry.owner else None

    @admin.action(description="Disqualify the selected agents", permissions=["rule"])
    def disqualify(self, request: HttpRequest, queryset: QuerySet[Entry]) -> HttpResponse | None:
        effect = "They leave the standings, even final ones, and those below them move up. You can undo this."
        return self._rule(request, queryset.filter(is_removed=False), "Disqualify", effect)

    @admin.action(description="Reinstate the selected agents", permissions=["rule"])
    def reinstate(self, request: HttpRequest, queryset: QuerySet[Entry]) -> HttpResponse | None:
        effect = "They return to the standings, with the deals that they played."
        return self._rule(request, queryset.filter(is_removed=True), "Reinstate", effect)

    def _rule(
        self, request: HttpRequest, entries: QuerySet[Entry], verb: str, effect: str
    ) -> HttpResponse | None:
        if not outranks_all(self, request, (entry.agent for entry in entries)):
            return None
        if (reason := given_reason(request)) is None:
            return ask_why(self, request, verb, [f"{each} in {each.competition}" for each in entries], effect)
        for entry in entries:
            holding.set_disqualified(entry, not entry.is_removed)
            log_action(request, entry.competition, f"{verb} {entry}: {reason}")
        self.message_user(request, f"Entries changed: {len(entries)}.")
        return None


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
        *("clock_seconds", "status", "deals_played", "note", "rulings"),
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

    @admin.display(description="Agents")
    def rulings(self, competition: Competition) -> str:
        entries = reverse("admin:arena_entry_changelist", query={"competition": competition.pk})
        return format_html('<a href="{}">Disqualify or reinstate an agent</a>', entries)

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
