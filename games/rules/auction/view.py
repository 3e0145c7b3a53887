"""All that one seat, or a watcher, may know about a lot."""

from dataclasses import dataclass
from typing import Literal

from games.rules.auction.bidding import Auction, Result, Street
from games.rules.auction.lot import Position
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
        cards=tuple(_card(auction, index, seat) for index in range(len(lot.positions))),
        streets=auction.closed,
        my_bid=next((bid.amount for bid in auction.standing if bid.seat == seat), None),
        result=auction.result,
        salt=auction.salt if auction.result else None,
    )


def _card(auction: Auction, index: int, seat: int | None) -> Card:
    role: Role
    if index < auction.seats:
        role, shown = "private", index == seat
    elif index == auction.seats:
        role, shown = "flip", auction.street >= 2
    elif index == auction.seats + 1:
        role, shown = "river", auction.street >= 3
    else:
        role, shown = "burn", False
    position = auction.lot.positions[index] if shown or auction.result else None
    return Card(role, index if role == "private" else None, position)
