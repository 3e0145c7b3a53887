"""The Auction's part in the archive of finished games."""

from collections.abc import Container, Sequence

from accounts.models import Player
from games.archive import access
from games.archive.models import FinishedGameQuerySet
from games.archive.storing import SeatResult, store
from games.auction.models import CuratedLot, Lot
from games.rooms.models import Room
from games.rules.auction import lot as rules
from games.rules.auction import record
from games.rules.auction.bidding import Auction, Bid, Result
from games.rules.records import Record


def archive_lot(
    room: Room, lot: Lot, finished: Auction, lineup: Sequence[int], counts_for: Container[int]
) -> None:
    assert lot.revealed_at
    seats = [
        SeatResult(player_id, lot.profit, place=1)
        if player_id == lot.winner_id
        else SeatResult(player_id, 0, took_part=player_id in counts_for)
        for player_id in lineup
    ]
    store(room, record.build(finished, names=[]), seats, lot.revealed_at, number=lot.number, pool=lot.pool)


def as_recorded(stored: Record) -> Auction:
    """An archived lot with the result that it had at its reveal, whatever today's rules make of its bids."""
    positions = tuple(rules.Position(**position) for position in stored["positions"])
    result = stored["result"]
    price = 0 if result["winner"] is None else result["true_value"] - result["profit"]
    return Auction(
        id=stored["id"],
        salt=stored["proof"]["salt"],
        fingerprint=stored["proof"]["fingerprint"],
        lot=rules.Lot(stored["category"], stored["range"][0], stored["range"][1], positions),
        seats=len(stored["seats"]),
        closed=tuple(tuple(Bid(bid["seat"], bid["amount"]) for bid in bids) for bids in stored["streets"]),
        result=Result(result["true_value"], result["street"], result["winner"], price, result["profit"]),
    )


def note_curated_lots_read(reader: Player, games: FinishedGameQuerySet) -> None:
    """Someone who has read a curated lot's record must never be dealt that lot."""
    reader.curated_lots_seen.add(*CuratedLot.objects.filter(deals__in=games.values("pk")))


access.readers.register("auction", note_curated_lots_read)
