from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.moderation import ReadOnly, ask_why, given_reason
from games.rooms import lifecycle
from games.rooms.models import Room, Seat, Stage
from games.rooms.modes import keys_that_hide_rivals, mode_of


class SeatInline(ReadOnly, admin.TabularInline[Seat, Room]):
    model = Seat
    fields = ["number", "player", "seated", "rounds", "wins"]
    ordering = ["-seated", "number"]


@admin.register(Room)
class RoomAdmin(ReadOnly, admin.ModelAdmin[Room]):
    list_display = ["code", "game", "kind", "audience", "stage", "host", "created_at"]
    list_filter = ["game", "kind", "audience", "stage"]
    linked_lookups = ["seats__player"]
    list_select_related = ["host"]
    search_fields = ["=code", "host__name"]
    ordering = ["-created_at"]
    show_full_result_count = False
    # An allow-list, since the row also holds the secret lock time.
    fields = [
        *("code", "game", "kind", "audience", "stage", "host", "created_at"),
        "pace",
        "clock_seconds",
        "capacity",
        "phase",
        "closes_at",
        "paused_at",
        "emptied_at",
    ]
    inlines = [SeatInline]
    actions = ["close_rooms"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        """Staff play too, so a room whose players are sealed is left out until it has ended."""
        return super().get_queryset(request).exclude(~Q(stage=Stage.ENDED), mode__in=keys_that_hide_rivals())

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_room")

    @admin.action(description="Close the selected rooms", permissions=["close"])
    def close_rooms(self, request: HttpRequest, queryset: QuerySet[Room]) -> HttpResponse | None:
        rooms = list(queryset.exclude(stage=Stage.ENDED))
        if any(mode_of(room).is_duplicate for room in rooms):
            advice = "A competition's tables share their cards and close together. Stop the competition."
            self.message_user(request, advice, messages.ERROR)
            return None
        if (reason := given_reason(request)) is None:
            effect = "A table keeps its record and reveals its seed. An unrevealed lot is dropped."
            return ask_why(self, request, "Close", rooms, effect)
        for room in rooms:
            lifecycle.close(room.code)
            self.log_change(request, room, f"Closed the room: {reason}")
        self.message_user(request, f"Rooms closed: {len(rooms)}.")
        return None
