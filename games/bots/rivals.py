"""What rivals' bids say about their cards, and so what a lot is worth to the bid that beats them.

A rival is taken to bid a share of its own estimate, off by a style that lasts all lot and by a whim that
changes each street. Now and then it bids anything at all.
"""

from dataclasses import dataclass
from math import sqrt

from games.bots.valuation import Belief, bell, chance_below
from games.rules.auction.bidding import EARLY_WIN_GAP
from games.rules.auction.view import AuctionView

USUAL_SHARE = {1: 0.78, 2: 0.86, 3: 0.92}
# How far an estimate moves for each cent that a card is above the typical one.
CARD_WEIGHT = 0.55
# These two are standard deviations, in units of a card's.
STYLE = 0.5
WHIM = 0.45
ERRATIC_CHANCE = 0.05
# A bid this many card deviations from the usual is a bluff or a pass, and says nothing.
BLUFF = 3.0
# A low early bid costs nothing and may be a trap, so none is believed beyond this.
LOWEST_LEAN = -1.3

_LEAN_VARIANCE = CARD_WEIGHT**2 + STYLE**2
_CARD_PER_LEAN = CARD_WEIGHT / _LEAN_VARIANCE
_GAP = {street: float(gap) for street, gap in EARLY_WIN_GAP.items()}


@dataclass(slots=True)
class Rival:
    """In cents: how far its card seems above a typical one, and its likely bid on this street.

    `tell` is how much better the card is when that bid comes in one `bid_deviation` higher.
    `card_variance` is the doubt that remains about the card.
    """

    card_surplus: float
    bid: float
    bid_deviation: float
    tell: float
    card_variance: float = 0.0


def read_rivals(view: AuctionView, belief: Belief, lowest_lean: float = LOWEST_LEAN) -> list[Rival]:
    unit = belief.card_deviation
    # What a rival with a typical card would estimate, on each street so far.
    typical = [(view.low + view.high) / 2]
    for card in view.cards[view.seats :]:
        if card.position:
            typical.append(typical[-1] + CARD_WEIGHT * (card.position.value - belief.card_mean))
    leans: dict[int, list[float]] = {seat: [] for seat in range(view.seats) if seat != view.seat}
    for street, bids in enumerate(view.streets, start=1):
        for bid in bids:
            lean = (bid.amount / USUAL_SHARE[street] - typical[street - 1]) / unit
            if bid.seat != view.seat and bid.amount and abs(lean) < BLUFF:
                leans[bid.seat].append(max(lean, lowest_lean))
    return [_rival(seen, typical[-1], USUAL_SHARE[view.street], unit) for seen in leans.values()]


def if_it_wins(rivals: list[Rival], street: int, amount: float) -> tuple[float, float]:
    """The chance that a bid wins this street, and how far above typical the rivals' cards then total."""
    must_be_under = amount / _GAP.get(street, 1)
    chance, surplus = 1.0, 0.0
    for rival in rivals:
        z = (must_be_under - rival.bid) / rival.bid_deviation
        beaten = (1 - ERRATIC_CHANCE) * chance_below(z) + ERRATIC_CHANCE / 2
        chance *= beaten
        surplus += rival.card_surplus - rival.tell * (1 - ERRATIC_CHANCE) * bell(z) / beaten
    return chance, surplus


def _rival(leans: list[float], typical: float, share: float, unit: float) -> Rival:
    doubt = 1 / (1 / _LEAN_VARIANCE + len(leans) / WHIM**2)
    lean = doubt * sum(leans) / WHIM**2
    deviation = sqrt(doubt + WHIM**2)
    return Rival(
        card_surplus=_CARD_PER_LEAN * lean * unit,
        bid=share * (typical + lean * unit),
        bid_deviation=share * deviation * unit,
        tell=_CARD_PER_LEAN * doubt / deviation * unit,
        card_variance=(1 - _CARD_PER_LEAN**2 * (_LEAN_VARIANCE - doubt)) * unit**2,
    )
