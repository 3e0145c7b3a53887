"""Periodic tidying, so that nobody waits on a player who has gone."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import PROTECT, Q
from django.utils import timezone

from accounts.models import Player
from games.rooms.lifecycle import SEEN_LATELY, close
from games.rooms.locking import locked
from games.rooms.models import Kind, Room, Seat, Stage
from games.rooms.presence import PUBLIC_SEAT_KEPT
from games.rooms.seating import leave

PRIVATE_SEAT_KEPT = timedelta(days=1)
EMPTY_ROOM_KEPT = timedelta(days=30)


def tidy_waiting_rooms() -> None:
    now = timezone.now()
    waiting = Seat.objects.filter(seated=True, strategy="", room__stage=Stage.WAITING, room__emptied_at=None)
    is_listed = Q(room__kind=Kind.PUBLIC, room__mode="")
    gone = _absent_since(now - PRIVATE_SEAT_KEPT) | (is_listed & _absent_since(now - PUBLIC_SEAT_KEPT))
    for seat in waiting.filter(gone).select_related("player"):
        leave(seat.room_id, seat.player)

    heirs = waiting.filter(
        player__seen_at__gt=now - SEEN_LATELY, room__host__seen_at__lt=now - PUBLIC_SEAT_KEPT
    )
    for code, player_id in dict(heirs.order_by("-number").values_list("room_id", "player_id")).items():
        with locked(code) as room:
            if room.seats.filter(player_id=player_id, seated=True).exists():
                room.host = Player.objects.get(pk=player_id)


def _absent_since(moment: datetime) -> Q:
    """Gone from the room, or, for an agent and anyone else who plays without a page, from the whole site."""
    return Q(gone_at__lt=moment) | Q(player__seen_at__lt=moment)


def clear_empty_rooms() -> None:
    """Close rooms that are long empty or paused. Only one that a record points to keeps its row."""
    long_ago = timezone.now() - EMPTY_ROOM_KEPT
    abandoned = Room.objects.filter(Q(emptied_at__lt=long_ago) | Q(paused_at__lt=long_ago))
    for code in abandoned.exclude(stage=Stage.ENDED).values_list("code", flat=True):
        with transaction.atomic():
            # Someone may have come back since the list was made.
            if abandoned.filter(pk=code).select_for_update(no_key=True):
                close(code)

    protectors = [relation for relation in Room._meta.related_objects if relation.on_delete is PROTECT]
    Room.objects.filter(
        Q(emptied_at__lt=long_ago) | Q(opened_at__lt=long_ago),
        stage=Stage.ENDED,
        **{f"{relation.name}__isnull": True for relation in protectors},
    ).delete()
