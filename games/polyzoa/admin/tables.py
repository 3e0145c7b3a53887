from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from accounts.models import Player
from accounts.moderation import ReadOnly
from games.archive.files import as_file, file_name
from games.polyzoa.models import Participant, Table
from games.polyzoa.records import ended_tables, record_of
from games.rules.money import tokens
from games.rules.verify import verify
from games.staff.admin.pages import page, require, viewable


@dataclass(frozen=True, slots=True)
class Gain:
    participant: Participant
    last_card: int
    overall: int


def table_context(table: Table) -> dict[str, Any]:
    """For an ended table. Its record is checked afresh, as anyone's copy would be."""
    record = record_of(table)
    first, last = table.history[0], table.history[-1]
    before_last = table.history[-2:][0]
    gains = [
        Gain(participant, last[seat] - before_last[seat], last[seat] - first[seat])
        for seat, participant in enumerate(table.participants.select_related("player").order_by("seat"))
    ]
    return {
        "table": table,
        "gains": sorted(gains, key=lambda gain: -gain.overall),
        "players": [
            gain.participant.player for gain in gains if gain.participant.player.kind != Player.Kind.BOT
        ],
        "proof": record["proof"],
        "report": verify(as_file(record)),
    }


@admin.register(Table)
class TableAdmin(ReadOnly, admin.ModelAdmin[Table]):
    """Ended tables only. A live one is under Rooms, with nothing that its watchers can't see."""

    list_display = ["ended_at", "game", "outcome", "players", "result", "expected"]
    list_filter = ["game", "room__kind", "room__audience"]
    linked_lookups = ["participants__player"]
    search_fields = ["=id", "=room__code", "participants__player__name"]
    search_help_text = "A table's id, a room's code or a player's name."
    ordering = ["-ended_at"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return ended_tables().prefetch_related("participants__player")

    @admin.display(ordering="phase")
    def outcome(self, table: Table) -> str:
        return table.get_phase_display()

    def players(self, table: Table) -> str:
        return ", ".join(participant.player.name for participant in table.participants.all())

    @admin.display(description="house's result", ordering="house_result")
    def result(self, table: Table) -> str:
        return tokens(table.house_result or 0, signed=True)

    @admin.display(ordering="house_expected")
    def expected(self, table: Table) -> str:
        return tokens(table.house_expected or 0, signed=True)

    def get_urls(self) -> list[URLPattern]:
        record = self.admin_site.admin_view(self.record_view)
        return [path("<object_id>/record/", record, name="polyzoa_table_record"), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(request.method in ("GET", "HEAD"))
        table = viewable(self, request, object_id)
        title = f"{table.get_game_display()} table, {table.get_phase_display().lower()}"
        return page(self, request, "admin/polyzoa/table/table.html", title=title, **table_context(table))

    def record_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """The site's own download keeps a private table to its players."""
        record = record_of(viewable(self, request, object_id))
        headers = {"Content-Disposition": f'attachment; filename="{file_name(record)}"'}
        return HttpResponse(as_file(record), content_type="application/json", headers=headers)
