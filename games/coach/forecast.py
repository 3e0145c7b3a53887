"""What any bid would earn on average, from one seat's view of an open street. In cents.

The River is worked out directly. An earlier street is a sample of the bids that rivals might make: against
each, a bid wins now, loses now, or goes on to a River that the seat is assumed to play as well as it can.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product
from math import sqrt
from statistics import NormalDist

from games.bots.master import FLIP, PEEK, STRONGEST_SIGN, WEAKEST_SIGN, Board
from games.bots.master_plan import interpolate
from games.bots.rivals import USUAL_SHARE, read_rivals
from games.bots.valuation import believe
from games.coach.assumed_rivals import MasterOnRiver, PlainOnRiver, masters_bids, rival_seats
from games.rules.auction.bidding import EARLY_WIN_GAP, LAST_STREET, Bid
from games.rules.auction.lot import LOT_SIZE, Position
from games.rules.auction.view import AuctionView
from games.rules.money import Cents

# Samples of plain rivals' bids. Each rival steps through its possible bids by its own stride, which spreads
# the combinations evenly with no randomness.
SAMPLES = 29
STRIDES = (1, 12, 21)
# Only every so many of the samples are played out to the River, which is most of a grade's work.
RIVER_STRIDE = 4
# A plain rival's sampled bid stands for all bids within this many of its deviations.
BLUR = 0.3
# Gauss-Hermite points and weights, which average a smooth function over a normal curve.
FIVE_POINTS = ((-2.857, 0.01126), (-1.3556, 0.22208), (0.0, 0.53333), (1.3556, 0.22208), (2.857, 0.01126))
ONE_POINT = ((0.0, 1.0),)
# How many of my own Flip bids are played out to see how a lone Master would react.
REACTIONS = 8

_QUANTILES = [NormalDist().inv_cdf((index + 0.5) / SAMPLES) for index in range(SAMPLES)]


@dataclass(frozen=True, slots=True)
class Outlook:
    """A bid's expected profit, its chances to win or lose the lot now, and the lot's worth if it wins."""

    profit: float
    win: float
    lose: float
    worth_if_won: float


class Forecast(ABC):
    """What is the same on every street. `masters` are the rivals' seats that are taken to be Master."""

    def __init__(self, view: AuctionView, masters: frozenset[int]) -> None:
        self.view, self.masters = view, masters
        self.belief = belief = believe(view)
        self.unit = belief.card_deviation
        reads = zip(rival_seats(view), read_rivals(view, belief), strict=True)
        self.plain = {seat: read for seat, read in reads if seat not in masters}
        # The variance of the unseen cards that no rival holds.
        self.undealt = self.unit**2 * (LOT_SIZE - view.seats - (view.street - 1))
        self.variance = self.undealt + self.unit**2 * len(masters)
        self.variance += sum(read.card_variance for read in self.plain.values())
        self.centre = belief.centre + sum(read.card_surplus for read in self.plain.values())
        self.weight, self.worth = belief.within_range(self.centre, sqrt(self.variance))

    @abstractmethod
    def outlook(self, amount: float) -> Outlook: ...

    @abstractmethod
    def corners(self) -> list[float]:
        """Bids at which the expected profit may jump or peak sharply."""


class RiverForecast(Forecast):
    def __init__(self, view: AuctionView, masters: frozenset[int]) -> None:
        super().__init__(view, masters)
        # Master reads nobody while another Master is at the table, so all of them bid alike.
        self._masters = [MasterOnRiver.in_seat(view, min(masters))] * len(masters) if masters else []
        plain = [PlainOnRiver(read, self.belief) for read in self.plain.values()]
        self._rivals: list[MasterOnRiver | PlainOnRiver] = [*self._masters, *plain]

    def outlook(self, amount: float) -> Outlook:
        win, worth = self._if_it_wins(amount)
        return Outlook(win * (worth - amount), win, 1 - win, worth)

    def corners(self) -> list[float]:
        return [bid for rival in self._masters[:1] for bid in rival.bids]

    def best_profit(self) -> float:
        """Steps down from the lot's worth until the profit falls, and then closes in on the peak."""

        @cache
        def profit(amount: float) -> float:
            win, worth = self._if_it_wins(amount)
            return win * (worth - amount)

        step = self.unit / 2
        best = self.worth
        for _ in range(8):
            if profit(best - step) < profit(best):
                break
            best -= step
        for _ in range(3):
            step /= 2
            best = best - step if profit(best - step) > profit(best) else max(best, best + step, key=profit)
        return max(0.0, profit(best), *(profit(rival.bids[-1]) for rival in self._masters[:1]))

    def _if_it_wins(self, amount: float) -> tuple[float, float]:
        if amount <= 0:
            return 0.0, self.worth
        chance, centre, variance = 1.0, self.belief.centre, self.undealt
        for rival in self._rivals:
            beaten, surplus, doubt = rival.beaten_by(amount)
            chance *= beaten
            centre += surplus
            variance += doubt
        # Poor cards for the rivals may also make the lot less likely to be in its range, as it must be.
        weight, worth = self.belief.within_range(centre, sqrt(variance))
        return min(chance * weight / self.weight, 1.0), worth


@dataclass(frozen=True, slots=True)
class Sample:
    """Rivals' bids by seat, the two highest, how likely they are, and what the lot is worth given them."""

    bids: dict[int, Cents]
    top: Cents
    second: Cents
    weight: float
    worth: float


class EarlyForecast(Forecast):
    def __init__(self, view: AuctionView, masters: frozenset[int]) -> None:
        super().__init__(view, masters)
        self._gap = float(EARLY_WIN_GAP[view.street])
        self._masters_bids = masters_bids(view, view.street)
        samples = self._plain_samples() if self.plain else self._masters_samples()
        self._samples = sorted(samples, key=lambda sample: sample.worth)
        self._total_weight = sum(sample.weight for sample in self._samples)
        self._blur = BLUR * max((read.bid_deviation for read in self.plain.values()), default=0)

    def outlook(self, amount: float) -> Outlook:
        win = lose = value = profit = 0.0
        gap, blur = self._gap, self._blur
        for sample, waiting in zip(self._samples, self._later(amount), strict=True):
            top, weight = sample.top, sample.weight
            # Most cases are plain at a glance: nobody is near to clearing the gap.
            if amount + blur < top * gap and top + blur < max(amount, sample.second) * gap:
                profit += weight * waiting
                continue
            wins = self._clears(amount, top)
            loses = min(self._clears(top, max(amount, sample.second)), 1 - wins)
            win += weight * wins
            value += weight * wins * sample.worth
            lose += weight * loses
            profit += weight * (1 - wins - loses) * waiting
        profit += value - win * amount
        total = self._total_weight
        return Outlook(profit / total, win / total, lose / total, value / win if win else self.worth)

    def corners(self) -> list[float]:
        bids = self._masters_bids if self.masters else []
        return [bid * ratio for bid in bids for ratio in (1 / self._gap, self._gap)]

    def _clears(self, high: float, low: float) -> float:
        """The chance that the one bid is far enough above the other to win now."""
        lead = high - low * self._gap
        if high <= 0 or lead < -self._blur:
            return 0.0
        return 1.0 if lead >= self._blur else 0.5 + lead / (2 * self._blur)

    def _masters_samples(self) -> Iterator[Sample]:
        """Every case, for a table of Masters. Only the two highest bids matter, and they say nothing."""
        seats = rival_seats(self.view)
        cases = product(self._masters_bids, repeat=len(seats))
        for highest, count in Counter(tuple(sorted(bids, reverse=True)[:2]) for bids in cases).items():
            top, second, *_ = (*highest, 0)
            yield Sample(dict.fromkeys(seats, top), top, second, count, self.worth)

    def _plain_samples(self) -> Iterator[Sample]:
        """Only the Flip can have plain rivals, and there a Master has one possible bid."""
        variance = self.variance - sum(read.tell**2 for read in self.plain.values())
        for index in range(SAMPLES):
            bids, centre = dict.fromkeys(self.masters, self._masters_bids[0]), self.centre
            for (seat, read), stride in zip(self.plain.items(), STRIDES, strict=False):
                z = _QUANTILES[(index * stride + stride // 2) % SAMPLES]
                bids[seat] = max(0, round(read.bid + z * read.bid_deviation))
                centre += read.tell * z
            top, second, *_ = sorted([*bids.values(), 0], reverse=True)
            yield Sample(bids, top, second, *self.belief.within_range(centre, sqrt(variance)))

    def _later(self, amount: float) -> Sequence[float]:
        """For each sample, what the rest of the lot is worth to me if this bid of mine doesn't end it."""
        is_read = self.view.street == FLIP and self.view.seats == 2 and self.masters
        if is_read and amount not in self._masters_bids:
            return [self._reaction(amount)] * len(self._samples)
        return self._unread

    @cached_property
    def _unread(self) -> list[float]:
        if not self.plain:
            profit = self._river_profit(self._samples[0], self._masters_bids[0], FIVE_POINTS)
            return [profit] * len(self._samples)
        usual = round(USUAL_SHARE[self.view.street] * self.belief.mean())
        # The River's profit falls smoothly as the rivals' bids rise, so a few samples stand for the rest.
        played = self._samples[::RIVER_STRIDE]
        profits = [self._river_profit(sample, usual, ONE_POINT) for sample in played]
        places = range(0, SAMPLES, RIVER_STRIDE)
        return [interpolate(places, profits, place) for place in range(SAMPLES)]

    @cached_property
    def _reaction(self) -> Callable[[float], float]:
        """A lone Master takes a high Flip bid as the sign of a good card, and bids more on the River."""
        flip = Board(self.view, FLIP)
        step = (STRONGEST_SIGN - WEAKEST_SIGN) / (REACTIONS - 1)
        bids = [round(flip.usual_bid() + flip.unit * (WEAKEST_SIGN + step * n)) for n in range(REACTIONS)]
        # A cent's difference keeps a bid from passing for Master's own, which it would not read.
        bids = [bid + (bid in self._masters_bids) for bid in bids]
        profits = [self._river_profit(self._samples[0], bid, FIVE_POINTS) for bid in bids]
        return lambda amount: interpolate(bids, profits, amount)

    def _river_profit(self, sample: Sample, mine: Cents, points: Sequence[tuple[float, float]]) -> float:
        """My best profit on the River, averaged over the shared cards still to come."""
        to_come = LAST_STREET - self.view.street
        profit = total = 0.0
        for z, share in points:
            card = self.belief.card_mean + z * self.unit / sqrt(to_come)
            river = RiverForecast(self._imagine(sample, mine, round(card)), self.masters)
            profit += share * river.weight * river.best_profit()
            total += share * river.weight
        return profit / total

    def _imagine(self, sample: Sample, mine: Cents, card: Cents) -> AuctionView:
        """My view of the River after these bids, if each shared card still to come has this value."""
        view = self.view
        assert view.seat is not None
        position = Position("", "YES", entry=0, current=card, size=1)
        cards = tuple(
            replace(each, position=position) if each.role in ("flip", "river") and not each.position else each
            for each in view.cards
        )
        bids = (Bid(view.seat, mine), *(Bid(*each) for each in sample.bids.items()))
        river = replace(view, street=LAST_STREET, cards=cards, streets=(*view.streets, bids))
        if view.street == PEEK:
            guard = Board(river, FLIP).flip_bid()
            river = replace(river, streets=(bids, tuple(Bid(seat, guard) for seat in range(view.seats))))
        return river


def forecast(view: AuctionView, masters: frozenset[int]) -> Forecast:
    return (RiverForecast if view.street == LAST_STREET else EarlyForecast)(view, masters)
