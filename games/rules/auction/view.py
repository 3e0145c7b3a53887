"""All that one seat, or a watcher, may know about a lot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from games.rules.auction.bidding import Auction, Result, Street
from games.rules.auction.lot import LOT_SIZE, Position
from games.rules.money import Cents

Role = Literal["private", "flip", "river", "burn"]


@dataclass(frozen=True, slots=True)
class Card:
    """`position` is None while the card is face down. `holder` is the seat that holds a private card."""

    role: Role
    holder: int | None
    position: Position | None


@dataclass(frozen=True, slots=True)
class AuctionView:
    """`seat` is None for a watcher. `streets` holds the closed streets only. Money is in cents."""

    id: str
    fingerprint: str
    category: str
    low: Cents
    high: Cents
    seats: int
    seat: int | None
    street: int
    cards: tuple[Card, ...]
    streets: tuple[Street, ...]
    my_bid: Cents | None
    result: Result | None
    salt: str | None
    game: Literal["auction"] = "auction"

    @property
    def seen(self) -> list[Position]:
        return [card.position for card in self.cards if card.position]


def view(auction: Auction, seat: int | None) -> AuctionView:
    lot = auction.lot
    return AuctionView(
        id=auction.id,
        fingerprint=auction.fingerprint,
        category=lot.category,
        low=lot.low,
        high=lot.high,
        seats=auction.seats,
        seat=seat,
        street=auction.street,
        cards=_cards(auction, seat),
        streets=auction.closed,
        my_bid=auction.bid_of(seat),
        result=auction.result,
        salt=auction.salt if auction.result else None,
    )


def view_on(auction: Auction, seat: int | None, street: int) -> AuctionView:
    """What the seat saw when this street opened, however far the lot has gone since."""
    return view(auction.with_bids(auction.closed[: street - 1], (), None), seat)


def _cards(auction: Auction, seat: int | None) -> tuple[Card, ...]:
    cards = list(_face_down(auction.seats))
    for index in _turned(auction, seat):
        cards[index] = Card(cards[index].role, cards[index].holder, auction.lot.positions[index])
    return tuple(cards)


def _turned(auction: Auction, seat: int | None) -> Sequence[int]:
    """The places in the deal that this viewer may see."""
    if auction.result:
        return range(LOT_SIZE)
    shared = range(auction.seats, auction.seats + auction.street - 1)
    return (seat, *shared) if seat is not None and 0 <= seat < auction.seats else shared


@cache
def _face_down(seats: int) -> tuple[Card, ...]:
    dealt = [Card("private", seat, None) for seat in range(seats)]
    dealt += [Card("flip", None, None), Card("river", None, None)]
    return (*dealt, *[Card("burn", None, None)] * (LOT_SIZE - len(dealt)))
