"""What a lot is worth on the cards that one seat has seen.

The lot maker draws each card's value from one normal curve and keeps the lot if the sum is in the range.
So, given some cards, the true value follows a normal curve cut off at the range's ends.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, exp, pi, sqrt
from statistics import NormalDist

from games.rules.auction.lot import LOT_SIZE
from games.rules.auction.making import CARD_DEVIATION
from games.rules.auction.view import AuctionView

# Curated lots follow no curve. These two widen it to fit them, and leave made lots all but alone.
LEAST_DEVIATION_PER_WIDTH = 0.1
MOST_TYPICAL_SURPRISE = 2.5
# Across a range this small a share of its spread, the curve is flat.
FLAT_WIDTH = 1e-3

_CARD_DEVIATION = float(CARD_DEVIATION)
_ROOT_TWO = sqrt(2)
_ROOT_TWO_PI = sqrt(2 * pi)
_STANDARD = NormalDist()


def bell(z: float) -> float:
    return exp(-z * z / 2) / _ROOT_TWO_PI


def chance_below(z: float) -> float:
    return erfc(-z / _ROOT_TWO) / 2


@dataclass(slots=True)
class Belief:
    """A normal curve (`centre`, `spread`) cut to the range, and the typical card behind it. In cents."""

    low: int
    high: int
    centre: float
    spread: float
    card_mean: float
    card_deviation: float

    def mean(self, shift: float = 0) -> float:
        """The expected value, if the unseen cards total `shift` more than typical ones would."""
        return self.within_range(self.centre + shift, self.spread)[1]

    def within_range(self, centre: float, spread: float) -> tuple[float, float]:
        """For any normal curve: the chance that it falls in the range, and its mean when it does."""
        if self._is_flat():
            middle = (self.low + self.high) / 2
            return bell((middle - centre) / spread) * (self.high - self.low + 1) / spread, middle
        bottom, top = (self.low - centre) / spread, (self.high - centre) / spread
        # Chances near 0 are precise and those near 1 are not, so measure from the nearer tail.
        if bottom > 0:
            mass = chance_below(-bottom) - chance_below(-top)
        else:
            mass = chance_below(top) - chance_below(bottom)
        return mass, centre + spread * (bell(bottom) - bell(top)) / mass

    def quantile(self, share: float) -> float:
        if self._is_flat():
            return self.low + share * (self.high - self.low)
        bottom = chance_below((self.low - self.centre) / self.spread)
        top = chance_below((self.high - self.centre) / self.spread)
        return self.centre + self.spread * _STANDARD.inv_cdf(bottom + share * (top - bottom))

    def _is_flat(self) -> bool:
        return self.high - self.low <= FLAT_WIDTH * self.spread


def believe(view: AuctionView) -> Belief:
    """The belief of a seat, or a watcher, while the bidding is open."""
    return believe_cards(view.low, view.high, [card.position.value for card in view.cards if card.position])


def believe_cards(low: int, high: int, values: Sequence[float]) -> Belief:
    """The belief of someone who knows the range, and has seen cards with these values."""
    mean = (low + high) / (2 * LOT_SIZE)
    surprises = [value - mean for value in values]
    typical_surprise = sqrt(sum([each * each for each in surprises]) / (len(surprises) or 1))
    deviation = max(
        abs(mean) * _CARD_DEVIATION,
        (high - low) * LEAST_DEVIATION_PER_WIDTH,
        typical_surprise / MOST_TYPICAL_SURPRISE,
        1,
    )
    centre = LOT_SIZE * mean + sum(surprises)
    return Belief(low, high, centre, deviation * sqrt(LOT_SIZE - len(surprises)), mean, deviation)
