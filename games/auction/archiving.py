"""The Auction's part in the archive of finished games."""

from accounts.models import Player
from games.archive import access
from games.archive.models import FinishedGameQuerySet
from games.archive.storing import SeatResult, store
from games.auction import lots
from games.auction.models import CuratedLot, Lot
from games.rooms.models import Room
from games.rules.auction import record
from games.rules.auction.bidding import Auction


def archive_lot(room: Room, lot: Lot, finished: Auction) -> None:
    assert lot.revealed_at
    seats = [
        SeatResult(player_id, lot.profit, place=1) if player_id == lot.winner_id else SeatResult(player_id, 0)
        for player_id in lots.lineup(lot.pk)
    ]
    store(room, record.build(finished, names=[]), seats, lot.revealed_at, number=lot.number, pool=lot.pool)


def note_curated_lots_read(reader: Player, games: FinishedGameQuerySet) -> None:
    """Someone who has read a curated lot's record must never be dealt that lot."""
    reader.curated_lots_seen.add(*CuratedLot.objects.filter(deals__in=games.values("pk")))


access.readers.register("auction", note_curated_lots_read)
