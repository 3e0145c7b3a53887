"""Who has seen a curated lot, and so must never be dealt it."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from accounts.players import note_seen
from games.auction.models import CuratedLot
from games.rooms.lifecycle import SEEN_LATELY
from games.rooms.locking import locked
from games.rooms.models import Room

WATCHERS_KEPT = 200


def note_watcher(code: str, player_id: int) -> None:
    """Their page will go on showing lots without another request, so the room remembers them."""
    if not Room.objects.filter(pk=code, options__curated=True).exists():
        return
    note_seen(player_id)
    with locked(code) as room:
        if player_id not in (watchers := room.options.get("watchers", [])):
            room.options = {**room.options, "watchers": [*watchers, player_id][-WATCHERS_KEPT:]}
        note_latest_seen(room)


def note_latest_seen(room: Room) -> None:
    """Whoever arrives is shown the latest lot, whether it is in play or revealed."""
    if room.options.get("curated") and (lot := room.lots.order_by("number").last()) and lot.curated:
        note_shown(room, lot.curated)


def note_shown(room: Room, curated: CuratedLot) -> None:
    """Those seated see it. So may anyone on the site now who has watched this room, or has sat in it."""
    seats = room.seats.filter(strategy="")
    visitors = Q(pk__in=room.options.get("watchers", [])) | Q(pk__in=seats.values("player"))
    seated = Q(pk__in=seats.filter(seated=True).values("player"))
    curated.seen_by.add(
        *Player.objects.filter(seated | visitors & Q(seen_at__gt=timezone.now() - SEEN_LATELY))
    )
