"""Finished lots and tables: finding one, who may see it, and its record."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import Player
from games.auction import lots
from games.auction.models import CuratedLot, Hand, Lot
from games.polyzoa import records as table_records
from games.polyzoa.models import Participant, Table
from games.rooms.models import Kind, Room
from games.rules.auction.record import build
from games.rules.records import Record

LOTS_AT_A_TIME = 500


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
    if table := visible_tables(viewer).filter(pk=game_id).select_related("room").first():
        assert table.ended_at
        players = [each.player for each in table.participants.select_related("player").order_by("seat")]
        return FinishedGame(table.room, table.ended_at, players, table_records.record_of(table))
    return None


def visible_lots(viewer: Player | None) -> QuerySet[Lot]:
    played = Hand.objects.filter(lot=OuterRef("pk"), player__in=household(viewer))
    return Lot.objects.filter(~Q(room__kind=Kind.PRIVATE) | Exists(played), revealed_at__isnull=False)


def visible_tables(viewer: Player | None) -> QuerySet[Table]:
    played = Participant.objects.filter(table=OuterRef("pk"), player__in=household(viewer))
    return table_records.ended_tables().filter(~Q(room__kind=Kind.PRIVATE) | Exists(played))


def records_of(player: Player) -> Iterator[Record]:
    """The record of every finished game that a player, or an agent of theirs, played."""
    theirs = visible_lots(player).filter(
        pk__in=Hand.objects.filter(player__in=household(player)).values("lot")
    )
    player.curated_lots_seen.add(*CuratedLot.objects.filter(deals__in=theirs))
    hands = Prefetch("hands", Hand.objects.select_related("player").order_by("seat"))
    for lot in theirs.prefetch_related("positions", "bids", hands).iterator(LOTS_AT_A_TIME):
        yield build(lots.restore_prefetched(lot), [hand.player.name for hand in lot.hands.all()])
    sat_at = Participant.objects.filter(player__in=household(player)).values("table")
    yield from map(table_records.record_of, visible_tables(player).filter(pk__in=sat_at))


def household(viewer: Player | None) -> QuerySet[Player]:
    return viewer.household() if viewer else Player.objects.none()


def file_name(record: Record) -> str:
    return f"{record['game']}-{record['id']}.json"


def as_file(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, indent=1).encode() + b"\n"
