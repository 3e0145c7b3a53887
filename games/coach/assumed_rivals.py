"""The rivals that the Auction's grades assume, as one seat can tell them from their earlier bids.

A rival is Master for as long as each of its bids is one that Master might have made. So on the Peek everyone
is. Any other rival is plain: its bids follow its card, in the way that `bots/rivals.py` describes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from games.bots.master import PEEK, Board, River, amount_of
from games.bots.master_plan import CARDS, interpolate
from games.bots.rivals import ERRATIC_CHANCE, Rival
from games.bots.valuation import Belief, bell, chance_below
from games.rules.auction.bidding import LAST_STREET
from games.rules.auction.view import AuctionView
from games.rules.money import Cents

# The chance that a rival bids under some amount; and, if it does, its card's mean surplus and variance.
Beaten = tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class MasterOnRiver:
    """`bids` holds its bid for each of CARDS, rising. `unit` is a card's deviation."""

    bids: Sequence[float]
    unit: float

    @classmethod
    def in_seat(cls, view: AuctionView, seat: int) -> "MasterOnRiver":
        river = River(view, seat)
        return cls(sorted(map(river.bid, CARDS)), river.board.unit)

    def beaten_by(self, amount: float) -> Beaten:
        if amount >= self.bids[-1]:
            return 1.0, 0.0, self.unit**2
        if amount <= self.bids[0]:
            return 0.0, 0.0, self.unit**2
        card = interpolate(self.bids, CARDS, amount)
        chance = chance_below(card)
        drop = bell(card) / chance
        return chance, -self.unit * drop, self.unit**2 * (1 - drop * (drop + card))


@dataclass(frozen=True, slots=True)
class PlainOnRiver:
    """Now and then it bids anything in the range, whatever its card."""

    read: Rival
    belief: Belief

    def beaten_by(self, amount: float) -> Beaten:
        read, low, high = self.read, self.belief.low, self.belief.high
        z = (amount - read.bid) / read.bid_deviation
        erratic = ERRATIC_CHANCE * max(0.0, min((amount - low) / (high - low + 1), 1.0))
        chance = (1 - ERRATIC_CHANCE) * chance_below(z) + erratic
        if not chance:
            return 0.0, 0.0, read.card_variance
        drop = (1 - ERRATIC_CHANCE) * bell(z) / chance
        return (
            chance,
            read.card_surplus - read.tell * drop,
            read.card_variance - read.tell**2 * drop * (drop + z),
        )


def masters_bids(view: AuctionView, street: int) -> Sequence[Cents]:
    """The equally likely bids of Master's on the Peek or the Flip."""
    board = Board(view, street)
    return board.peek_bids() if street == PEEK else [board.flip_bid()]


def rival_seats(view: AuctionView) -> list[int]:
    return [seat for seat in range(view.seats) if seat != view.seat]


def find_masters(view: AuctionView) -> frozenset[int]:
    """The rivals whose every bid so far is one of Master's."""
    masters = set(rival_seats(view))
    for street, bids in enumerate(view.streets[: LAST_STREET - 1], start=1):
        possible = masters_bids(view, street)
        masters = {seat for seat in masters if amount_of(bids, seat) in possible}
    return frozenset(masters)
