"""Tables that are dealt the same lots. None reveals a lot until all have finished bidding on it."""

from functools import partial

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from games.auction.models import Lot
from games.rooms.clock import advance
from games.rooms.locking import RoomBusy, locked, without_waiting
from games.rooms.models import NOT_MISSING, Room, Seat, Stage
from games.rules.auction.bidding import LAST_STREET


def lots_dealt(room: Room) -> int:
    """The number of the latest lot that any table of the room's series has dealt, or 0."""
    if not (series := room.options.get("series")):
        return 0
    latest: int = Lot.objects.filter(series=series).aggregate(latest=Max("number", default=0))["latest"]
    return latest


def must_wait(lot: Lot) -> bool:
    """Whether another table has yet to finish this lot. Deserted ones are hurried once this step commits."""
    if lot.series_id is None:
        return False
    tables = dict(_tables_behind(lot).annotate(is_attended=_attended()).values_list("code", "is_attended"))
    deserted = [code for code, is_attended in tables.items() if not is_attended]
    # Only for a table where somebody is waiting, or deserted tables would hurry each other without end.
    if deserted and Room.objects.filter(_attended(), pk=lot.room_id).exists():
        for code in deserted:
            transaction.on_commit(partial(_hurry, code, lot), robust=True)
    return bool(tables)


def _tables_behind(lot: Lot) -> QuerySet[Room]:
    """A table whose play was interrupted isn't behind, since it will skip every lot dealt so far."""
    is_past = Q(number=lot.number, closed_at__isnull=False) | Q(number__gt=lot.number)
    others = Room.objects.filter(auction_series=lot.series_id, interruption="").exclude(pk=lot.room_id)
    return others.exclude(stage=Stage.ENDED).exclude(Exists(Lot.objects.filter(is_past, room=OuterRef("pk"))))


def _attended() -> Exists:
    """Whether a room has a player who is present, as `Seat.is_present` has it."""
    players = Seat.objects.filter(room=OuterRef("pk"), seated=True, dealt_in=True, strategy="")
    return Exists(players.filter(NOT_MISSING, gone_at=None))


def _hurry(code: str, lot: Lot) -> None:
    """Close a deserted table's reveal and streets at once, with the bids that stand, until it catches up."""
    holding_up = _tables_behind(lot).filter(~_attended(), pk=code, stage__in=[Stage.OPEN, Stage.REVIEW])
    for _ in range(LAST_STREET + 1):
        try:
            with without_waiting(), locked(code) as room:
                if room.paused_at or not room.due_at or not holding_up.exists():
                    return
                room.due_at = min(room.due_at, timezone.now())
        except RoomBusy:
            return  # The waiting table asks again in a second.
        advance(code)
