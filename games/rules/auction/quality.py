"""Measuring a batch of made lots against what the rules ask of the lot maker."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import sqrt
from statistics import correlation, fmean, stdev

from games.rules.auction.lot import LOT_SIZE, Lot
from games.rules.auction.making import NARROWEST_RANGE, RANGE_STEP, WIDEST_RANGE

FIFTHS = 5
LEAST_IN_A_FIFTH = Fraction(1, 10)
MOST_IN_A_FIFTH = Fraction(3, 10)
CARDS_READ = 3
LEAST_EXPLAINED = Fraction(1, 5)
LEAST_WITH_A_LOSER = Fraction(7, 20)
# In standard errors. Seven fair places stay within this in all but one batch in two thousand.
MOST_FAVOUR = 4


@dataclass(frozen=True, slots=True)
class Quality:
    """`explained` and `favour` are those of the worst places in the deal."""

    bad_ranges: int
    repeated_markets: int
    fifths: tuple[Fraction, ...]
    explained: float
    with_a_loser: Fraction
    favour: float

    @property
    def shortfalls(self) -> list[str]:
        met = {
            "bad_ranges": not self.bad_ranges,
            "repeated_markets": not self.repeated_markets,
            "fifths": all(LEAST_IN_A_FIFTH <= share <= MOST_IN_A_FIFTH for share in self.fifths),
            "explained": self.explained >= LEAST_EXPLAINED,
            "with_a_loser": self.with_a_loser >= LEAST_WITH_A_LOSER,
            "favour": self.favour <= MOST_FAVOUR,
        }
        return [name for name, is_met in met.items() if not is_met]


def measure(lots: Sequence[Lot]) -> Quality:
    fifths = [min(FIFTHS - 1, FIFTHS * (lot.true_value - lot.low) // (lot.high - lot.low)) for lot in lots]
    # Each card's value over its range's midpoint, which puts large and small lots on one scale.
    shares = [[2 * card.value / (lot.low + lot.high) for card in lot.positions] for lot in lots]
    return Quality(
        bad_ranges=sum(not _has_good_range(lot) for lot in lots),
        repeated_markets=sum(len({card.market for card in lot.positions}) < LOT_SIZE for lot in lots),
        fifths=tuple(Fraction(fifths.count(fifth), len(lots)) for fifth in range(FIFTHS)),
        explained=_least_explained(shares),
        with_a_loser=Fraction(sum(min(cards) < 0 for cards in shares), len(lots)),
        favour=max(_favour(shares, place) for place in range(LOT_SIZE)),
    )


def _has_good_range(lot: Lot) -> bool:
    return (
        NARROWEST_RANGE * lot.low <= lot.high <= WIDEST_RANGE * lot.low
        and lot.low % RANGE_STEP == lot.high % RANGE_STEP == 0
        and lot.low <= lot.true_value <= lot.high
    )


def _least_explained(shares: list[list[float]]) -> float:
    totals = [sum(cards) for cards in shares]
    return min(
        correlation([sum(cards[place] for place in places) for cards in shares], totals) ** 2
        for places in combinations(range(LOT_SIZE), CARDS_READ)
    )


def _favour(shares: list[list[float]], place: int) -> float:
    leads = [cards[place] - fmean(cards) for cards in shares]
    return abs(fmean(leads)) / (stdev(leads) / sqrt(len(leads)))
