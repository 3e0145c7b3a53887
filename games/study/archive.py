"""Finished lots and tables: finding one, who may see it, and its record."""

import json
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.auction import lots
from games.auction.models import Hand, Lot
from games.rooms.models import Kind, Room
from games.rules.records import Record


@dataclass(frozen=True)
class FinishedGame:
    """`players` is by seat."""

    room: Room
    ended_at: datetime
    players: list[Player]
    record: Record

    def seat_of(self, viewer: Player | None) -> int | None:
        """The viewer's own seat, or else that of an agent of theirs."""
        if viewer is None:
            return None
        if viewer in self.players:
            return self.players.index(viewer)
        owners = [player.owner_id for player in self.players]
        return owners.index(viewer.user_id) if viewer.user_id and viewer.user_id in owners else None


def open_game(game_id: UUID, viewer: Player | None) -> FinishedGame | None:
    """None alike for a game that doesn't exist, is still being played, or is private to others."""
    if lot := visible_lots(viewer).filter(pk=game_id).select_related("room", "curated").first():
        assert lot.revealed_at
        if lot.curated and viewer:
            lot.curated.seen_by.add(viewer)
        players = [hand.player for hand in lot.hands.select_related("player").order_by("seat")]
        return FinishedGame(lot.room, lot.revealed_at, players, lots.record_of(lot))
    return None


def visible_lots(viewer: Player | None) -> QuerySet[Lot]:
    played = Hand.objects.filter(lot=OuterRef("pk"), player__in=household(viewer))
    return Lot.objects.filter(~Q(room__kind=Kind.PRIVATE) | Exists(played), revealed_at__isnull=False)


def household(viewer: Player | None) -> QuerySet[Player]:
    """A player and the agents that they own."""
    if viewer is None:
        return Player.objects.none()
    return Player.objects.filter(
        Q(pk=viewer.pk) | Q(owner=viewer.user_id) if viewer.user_id else Q(pk=viewer.pk)
    )


def file_name(record: Record) -> str:
    return f"{record['game']}-{record['id']}.json"


def as_file(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, indent=1).encode() + b"\n"
