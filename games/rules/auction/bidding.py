"""Three streets of sealed bids, and who wins."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from games.rules.auction.lot import Lot
from games.rules.money import Cents, dollars
from games.rules.refusal import Refusal

MIN_SEATS = 2
MAX_SEATS = 4
STREET_SECONDS = 30
REVEAL_SECONDS = 8
COOLDOWN_SECONDS = 10
IDLE_LOTS_ALLOWED = 2
MAX_BID: Cents = 1_000_000_000 * 100
STREET_NAMES = {1: "Peek", 2: "Flip", 3: "River"}
LAST_STREET = 3
EARLY_WIN_GAP = {1: Fraction(3, 2), 2: Fraction(6, 5)}


@dataclass(frozen=True, slots=True)
class PlaceBid:
    """Set my bid for this street, in cents. 0 is a pass."""

    amount: Cents
    type: Literal["bid"] = "bid"


@dataclass(frozen=True, slots=True)
class Bid:
    seat: int
    amount: Cents


# Each seat's last bid, earliest first. A seat that placed none is left out.
Street = tuple[Bid, ...]


@dataclass(frozen=True, slots=True)
class Result:
    true_value: Cents
    street: int
    winner: int | None
    price: Cents
    profit: Cents


@dataclass(frozen=True, slots=True)
class Auction:
    id: str
    salt: str
    fingerprint: str
    lot: Lot
    seats: int
    closed: tuple[Street, ...] = ()
    standing: Street = ()
    result: Result | None = None

    @property
    def street(self) -> int:
        return self.result.street if self.result else len(self.closed) + 1

    def bid_of(self, seat: int | None) -> Cents | None:
        for bid in self.standing:
            if bid.seat == seat:
                return bid.amount
        return None

    def with_bids(self, closed: tuple[Street, ...], standing: Street, result: Result | None) -> "Auction":
        # Not `dataclasses.replace`, which takes twice as long, and every bid comes through here.
        return Auction(self.id, self.salt, self.fingerprint, self.lot, self.seats, closed, standing, result)


def check_amount(amount: Cents) -> None:
    if amount < 0:
        raise Refusal("bad_amount", "A bid can't be negative. To sit this street out, pass.")
    if amount > MAX_BID:
        raise Refusal("bid_too_large", f"The most you can bid is {dollars(MAX_BID)}.")


def place_bid(auction: Auction, seat: int, amount: Cents) -> Auction:
    """A changed bid goes to the back of the queue. The same amount again keeps its place."""
    if auction.result:
        raise Refusal("not_open", "Bidding on this lot is over.")
    if not 0 <= seat < auction.seats:
        raise Refusal("not_dealt_in", "You aren't in this lot.")
    check_amount(amount)
    if auction.bid_of(seat) == amount:
        return auction
    others = [other for other in auction.standing if other.seat != seat]
    return auction.with_bids(auction.closed, (*others, Bid(seat, amount)), None)


def winning_bid(street: int, bids: Street) -> Bid | None:
    # The sort is stable, so the earliest of equal bids comes first.
    ranked = sorted(bids, key=lambda bid: -bid.amount)
    if not ranked or ranked[0].amount == 0:
        return None
    second = ranked[1].amount if len(ranked) > 1 else 0
    if street == LAST_STREET:
        return ranked[0]
    gap = EARLY_WIN_GAP[street]
    return ranked[0] if ranked[0].amount * gap.denominator >= second * gap.numerator else None


def is_dropped(auction: Auction, stayed: Collection[int]) -> bool:
    """Asked as the Peek closes: a lot needs two seats that have either bid or stayed."""
    return len({bid.seat for bid in auction.standing}.union(stayed)) < MIN_SEATS


def close_street(auction: Auction) -> Auction:
    if auction.result:
        return auction
    street = auction.street
    result = None
    if won := winning_bid(street, auction.standing):
        value = auction.lot.true_value
        result = Result(value, street, won.seat, won.amount, profit=value - won.amount)
    elif street == LAST_STREET:
        result = Result(auction.lot.true_value, street, winner=None, price=0, profit=0)
    return auction.with_bids((*auction.closed, auction.standing), (), result)
