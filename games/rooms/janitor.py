"""Periodic tidying, so that nobody waits on a player who has gone."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import ProtectedError, Q
from django.utils import timezone

from accounts.models import Player
from games.rooms.lifecycle import SEEN_LATELY, close
from games.rooms.locking import locked
from games.rooms.models import Kind, Room, Seat, Stage
from games.rooms.seating import leave

PUBLIC_SEAT_KEPT = timedelta(minutes=2)
PRIVATE_SEAT_KEPT = timedelta(days=1)
EMPTY_ROOM_KEPT = timedelta(days=30)


def tidy_waiting_rooms() -> None:
    now = timezone.now()
    waiting = Seat.objects.filter(seated=True, strategy="", room__stage=Stage.WAITING, room__emptied_at=None)
    gone = Q(player__seen_at__lt=now - PRIVATE_SEAT_KEPT) | Q(
        player__seen_at__lt=now - PUBLIC_SEAT_KEPT, room__kind=Kind.PUBLIC
    )
    for seat in waiting.filter(gone).select_related("player"):
        leave(seat.room_id, seat.player)

    heirs = waiting.filter(
        player__seen_at__gt=now - SEEN_LATELY, room__host__seen_at__lt=now - PUBLIC_SEAT_KEPT
    )
    for code, player_id in dict(heirs.order_by("-number").values_list("room_id", "player_id")).items():
        with locked(code) as room:
            if room.seats.filter(player_id=player_id, seated=True).exists():
                room.host = Player.objects.get(pk=player_id)


def clear_empty_rooms() -> None:
    """Close long-empty rooms. One that holds a game's record keeps its row, for the record's sake."""
    empty = Room.objects.filter(emptied_at__lt=timezone.now() - EMPTY_ROOM_KEPT).exclude(stage=Stage.ENDED)
    for room in empty:
        close(room.code)
        with suppress(ProtectedError):
            room.delete()
