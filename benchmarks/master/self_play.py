"""The River among Masters, for one size of table, width of range and pair of shared cards.

Everything is in card deviations, measured from the range's middle. A card is one of 65 values on a normal
curve, and a lot counts only if its seven cards add up to something inside the range, as the lot maker has it.
"""

from functools import reduce

import numpy as np

from benchmarks.master.search import Array
from games.bots.valuation import bell, chance_below
from games.rules.auction.lot import LOT_SIZE

STEP = 0.125
VALUES = np.arange(-32, 33) * STEP
CHANCES = np.exp(-(VALUES**2) / 2) / np.exp(-(VALUES**2) / 2).sum()
SETTLED = 1e-7

_bell, _chance_below = np.vectorize(bell), np.vectorize(chance_below)


class RiverGame:
    """`wins[mine, k]` is the weight of the deals in which I hold card `mine` and every rival holds one of the
    `k` weakest. `values[mine, k]` is the same sum with each deal counted for what its lot is worth.
    """

    def __init__(self, seats: int, half_width: float, shared: float) -> None:
        self.half_width = half_width
        rivals = seats - 1
        rivals_totals = rivals * VALUES[0] + STEP * np.arange(rivals * (len(VALUES) - 1) + 1)
        dealt = shared + VALUES[:, None] + rivals_totals
        burn = np.sqrt(LOT_SIZE - seats - 2)
        bottom, top = (-half_width - dealt) / burn, (half_width - dealt) / burn
        flip = np.where(bottom > 0, -1, 1)
        in_range = flip * (_chance_below(flip * top) - _chance_below(flip * bottom))
        worth = dealt * in_range + burn * (_bell(bottom) - _bell(top))
        weakest = [np.where(np.arange(len(VALUES)) < k, CHANCES, 0) for k in range(len(VALUES) + 1)]
        totals = np.array([reduce(np.convolve, [cards] * rivals) for cards in weakest]).T
        self.wins, self.values = in_range @ totals, worth @ totals

    def respond(self, prices: Array) -> Array:
        """Each card's answer to rivals whom it costs `prices[k]` to beat up to their k-th card.

        A card offers the most at which also beating its twin earns as much as stopping just short of it.
        """
        mine = np.arange(len(VALUES))
        stopping_short = self.values[mine, mine] - prices[:-1] * self.wins[mine, mine]
        offers = (self.values[mine, mine + 1] - stopping_short) / self.wins[mine, mine + 1]
        return np.concatenate([[-self.half_width], offers])

    def self_play(self) -> Array:
        """Start from bidding the range's bottom, and answer the last round's bids until nothing changes."""
        prices = np.full(len(VALUES) + 1, -self.half_width)
        while np.abs((answer := self.respond(prices)) - prices).max() > SETTLED:
            prices = answer
        return prices

    def regret(self, prices: Array) -> float:
        """What a player would gain on average by choosing, for each card, the best of all bids instead."""
        profits = self.values - prices * self.wins
        mine = np.arange(len(VALUES))
        gains = profits.max(axis=1) - profits[mine, mine + 1]
        return float(CHANCES @ gains / (CHANCES @ self.wins[:, -1]))


def bids_for(prices: Array, cards: tuple[float, ...]) -> Array:
    """A card stands for a band of values, so it bids midway between the prices at the band's two ends."""
    return np.interp(cards, VALUES, np.maximum.accumulate((prices[:-1] + prices[1:]) / 2))
