"""Moves a lot between its rows and the rules' own values."""

import uuid
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from games.archive.models import FinishedGame
from games.auction.models import Bid, Lot, Position
from games.rooms.memory import cached_forever, cached_per_room_version
from games.rooms.models import Room
from games.rooms.statements import as_stored, execute, fetch, fetch_instances
from games.rules.auction import bidding
from games.rules.auction import lot as rules
from games.rules.auction.bidding import Auction
from games.rules.records import Record

_SELECT_BIDS = "SELECT street, seat, amount, sequence FROM auction_bid WHERE lot_id = %s"
_SAVE_BID = """
    INSERT INTO auction_bid (lot_id, street, seat, amount, sequence, placed_at)
    VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT (lot_id, street, seat)
    DO UPDATE SET amount = excluded.amount, sequence = excluded.sequence, placed_at = excluded.placed_at
"""


class BidRow(NamedTuple):
    street: int
    seat: int
    amount: int
    sequence: int


@cached_forever
def _positions(lot_id: uuid.UUID) -> tuple[rules.Position, ...]:
    return tuple(row.as_position() for row in Position.objects.filter(lot_id=lot_id).order_by("index"))


def lineup(lot_id: uuid.UUID) -> tuple[int, ...]:
    """The players' ids, by seat. They change if a guest logs in to an account."""
    rows = fetch("SELECT player_id FROM auction_hand WHERE lot_id = %s ORDER BY seat", lot_id.hex)
    return tuple(player_id for (player_id,) in rows)


@cached_per_room_version
def cached_lineup(room: Room, lot_id: uuid.UUID) -> tuple[int, ...]:
    return lineup(lot_id)


@cached_forever
def _seat_count(lot_id: uuid.UUID) -> int:
    return len(lineup(lot_id))


def latest_in(room: Room) -> Lot | None:
    return next(
        iter(fetch_instances(Lot, "WHERE room_id = %s ORDER BY number DESC LIMIT 1", room.code)), None
    )


on_the_table = cached_per_room_version(latest_in)


def live_in(room: Room) -> Lot:
    lot = latest_in(room)
    assert lot
    return lot


def _bids_on(lot_id: uuid.UUID) -> list[BidRow]:
    return [BidRow(*row) for row in fetch(_SELECT_BIDS, lot_id.hex)]


def cards_of(lot: Lot) -> rules.Lot:
    return rules.Lot(lot.category, lot.low, lot.high, _positions(lot.pk))


def restore(lot: Lot, bids: Iterable[Bid | BidRow] | None = None) -> Auction:
    """The lot as it stands. Pass its `bids` if they are already loaded."""
    return _from_rows(lot, cards_of(lot), _seat_count(lot.pk), _bids_on(lot.pk) if bids is None else bids)


def restore_prefetched(lot: Lot) -> Auction:
    """For many lots at once: takes no query when `positions`, `hands` and `bids` are prefetched."""
    rows = sorted(lot.positions.all(), key=lambda row: row.index)
    cards = rules.Lot(lot.category, lot.low, lot.high, tuple(row.as_position() for row in rows))
    return _from_rows(lot, cards, len(lot.hands.all()), lot.bids.all())


def _from_rows(lot: Lot, cards: rules.Lot, seats: int, bids: Iterable[Bid | BidRow]) -> Auction:
    """A revealed lot keeps the result that it had, whatever today's rules make of its bids."""
    rows = sorted(bids, key=lambda bid: bid.sequence)
    *closed, last = (
        tuple(bidding.Bid(bid.seat, bid.amount) for bid in rows if bid.street == street)
        for street in range(1, lot.street + 1)
    )
    auction = Auction(str(lot.pk), lot.salt, lot.fingerprint, cards, seats)
    if not lot.revealed_at:
        return auction.with_bids(tuple(closed), last, None)
    winner = next((bid.seat for bid in last if bid.amount == lot.price), None) if lot.winner_id else None
    result = bidding.Result(cards.true_value, lot.street, winner, lot.price, lot.profit)
    return auction.with_bids((*closed, last), (), result)


def place_bid(lot: Lot, seat: int, amount: int, now: datetime) -> None:
    bids = _bids_on(lot.pk)
    before = restore(lot, bids)
    if bidding.place_bid(before, seat, amount) is before:
        return
    sequence = max((bid.sequence for bid in bids), default=0) + 1
    execute(_SAVE_BID, lot.pk.hex, lot.street, seat, amount, sequence, as_stored(now))


def record_of(lot: Lot) -> Record:
    """A revealed lot's record, under its players' present names."""
    return FinishedGame.objects.with_players().get(pk=lot.pk).record
