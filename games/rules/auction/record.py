"""A finished lot as a record, and a record played through the rules again."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

from games.rules.auction.bidding import (
    MAX_SEATS,
    MIN_SEATS,
    STREET_NAMES,
    Auction,
    Bid,
    Street,
    close_street,
    place_bid,
)
from games.rules.auction.lot import HIGHEST_PRICE, LOT_SIZE, LOWEST_PRICE, Lot, Position, fingerprint
from games.rules.money import Cents, dollars
from games.rules.records import FORMAT, Discrepancy, Many, Record, blaming, expect, read

# No rule limits a size. This one only keeps a record's arithmetic printable.
LARGEST_SIZE = 2**63 - 1


@dataclass(frozen=True)
class _Proof:
    salt: str
    fingerprint: str


@dataclass(frozen=True)
class _Result:
    true_value: Cents
    street: int
    winner: int | None
    profit: Cents


@dataclass(frozen=True)
class _Recorded:
    format: int
    game: str
    id: str
    seats: Many[str]
    category: str
    range: tuple[Cents, Cents]
    positions: Many[Position]
    proof: _Proof
    streets: Many[Many[Bid]]
    result: _Result


def describe(lot: Lot) -> Record:
    """The keys of a record that say what the lot was."""
    return {
        "category": lot.category,
        "range": [lot.low, lot.high],
        "positions": [_describe_position(position) for position in lot.positions],
    }


def build(auction: Auction, names: Sequence[str]) -> Record:
    if (result := auction.result) is None:
        raise ValueError("A lot has no record until its bidding is over.")
    return {
        "format": FORMAT,
        "game": "auction",
        "id": auction.id,
        "seats": list(names),
        **describe(auction.lot),
        "proof": {"salt": auction.salt, "fingerprint": auction.fingerprint},
        "streets": [[{"seat": bid.seat, "amount": bid.amount} for bid in bids] for bids in auction.closed],
        "result": {
            "true_value": result.true_value,
            "street": result.street,
            "winner": result.winner,
            "profit": result.profit,
        },
    }


def restore(record: Record) -> Auction:
    """The finished lot that a record's cards and bids lead to."""
    recorded = read(_Recorded, record)
    auction = _dealt(recorded)
    for bids in recorded.streets:
        auction = _play_street(auction, bids)
    return auction


def check(record: Record) -> Iterator[str]:
    """Yield a sentence for each check passed, and raise `Discrepancy` at the first that fails."""
    recorded = read(_Recorded, record)
    expect("format", recorded.format, FORMAT)
    expect("game", recorded.game, "auction")
    auction = _dealt(recorded)
    yield from _check_lot(auction)
    auction = yield from _check_streets(auction, recorded.streets)
    if (result := auction.result) is None:
        raise Discrepancy(f"street {auction.street} is missing, though nobody had won")
    for name in ("true_value", "street", "winner", "profit"):
        expect(f"result.{name}", getattr(recorded.result, name), getattr(result, name))
    if result.winner is None:
        yield "Everyone passed on the River, so the lot went unclaimed."
    else:
        yield f"The winner paid {dollars(result.price)} and made {dollars(result.profit, signed=True)}."


def _describe_position(position: Position) -> Record:
    return {
        "market": position.market,
        "side": position.side,
        "entry": position.entry,
        "current": position.current,
        "size": position.size,
        **({"source": position.source} if position.source else {}),
        **({"as_of": position.as_of} if position.as_of else {}),
    }


def _dealt(recorded: _Recorded) -> Auction:
    seats = len(recorded.seats)
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Discrepancy(f"a lot has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    if len(recorded.positions) != LOT_SIZE:
        raise Discrepancy(f"a lot has {LOT_SIZE} positions, not {len(recorded.positions)}")
    lot = Lot(recorded.category, *recorded.range, recorded.positions)
    return Auction(recorded.id, recorded.proof.salt, recorded.proof.fingerprint, lot, seats)


def _check_lot(auction: Auction) -> Iterator[str]:
    lot = auction.lot
    for index, card in enumerate(lot.positions):
        if not all(LOWEST_PRICE <= price <= HIGHEST_PRICE for price in (card.entry, card.current)):
            raise Discrepancy(f"positions.{index} has a price outside {LOWEST_PRICE} to {HIGHEST_PRICE}")
        if not 1 <= card.size <= LARGEST_SIZE:
            raise Discrepancy(f"positions.{index} has a size outside 1 to {LARGEST_SIZE:,}")
    expect("proof.fingerprint", auction.fingerprint, fingerprint(auction.id, auction.salt, lot))
    yield "The seven cards and the salt give the lot's fingerprint."
    if not lot.low <= lot.true_value <= lot.high:
        raise Discrepancy(f"the range doesn't hold the true value, {dollars(lot.true_value)}")
    yield f"The cards add up to {dollars(lot.true_value)}, which is inside the range."


def _check_streets(auction: Auction, streets: Sequence[Street]) -> Generator[str, None, Auction]:
    for bids in streets:
        name = STREET_NAMES[auction.street]
        auction = _play_street(auction, bids)
        yield f"The {name}'s bids were legal, and {'ended' if auction.result else 'did not end'} the lot."
    return auction


def _play_street(auction: Auction, bids: Street) -> Auction:
    street = auction.street
    if auction.result:
        raise Discrepancy(f"the lot ended on street {street}, but another street follows")
    for bid in bids:
        if any(earlier.seat == bid.seat for earlier in auction.standing):
            raise Discrepancy(f"street {street} has two bids from seat {bid.seat}")
        with blaming(f"street {street}, seat {bid.seat}"):
            auction = place_bid(auction, bid.seat, bid.amount)
    return close_street(auction)
