"""Whether ratings measure skill, and what can move them that isn't skill."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from statistics import NormalDist, fmean, stdev

from benchmarks.fair_play.boards import one_day
from benchmarks.fair_play.players import play
from games.bots.auction import Strategy
from games.bots.margin import margins, rated_margins
from games.rules.auction.scores import result_of
from games.rules.rating import Familiarity, Rating, after_a_lot

LOTS_A_DAY = 25
SIDE_BET = 200_00
SETTLED = Rating(1500, 60)

# A strategy's name and the number of one player who uses it.
Name = tuple[str, int]
Result = tuple[Sequence[Name], Sequence[int]]


@dataclass(frozen=True)
class Spread:
    """One seat's lead over the other in a lot, in cents."""

    mean: float
    deviation: float

    @property
    def lots_to_tell(self) -> float:
        """How many lots it takes for the mean lead to be as large as half its 95% interval."""
        return (NormalDist().inv_cdf(0.975) * self.deviation / self.mean) ** 2


class Ladder:
    """The site's ratings, kept in memory."""

    def __init__(self, ratings: Mapping[Name, Rating] | None = None) -> None:
        self.ratings = defaultdict(Rating, ratings or {})
        self.familiarity: defaultdict[frozenset[Name], Familiarity] = defaultdict(Familiarity)

    def rate(self, names: Sequence[Name], margins: Sequence[int]) -> None:
        after = after_a_lot(
            [self.ratings[name] for name in names],
            margins,
            lambda seat, other: self.familiarity[frozenset((names[seat], names[other]))].weight,
        )
        self.ratings.update(zip(names, after, strict=True))
        for pair in map(frozenset, combinations(names, 2)):
            self.familiarity[pair] = self.familiarity[pair].after_a_lot()

    def pass_a_day(self) -> None:
        self.ratings.update({name: rating.after(days=1) for name, rating in self.ratings.items()})
        self.familiarity.update({pair: each.after(days=1) for pair, each in self.familiarity.items()})


def heads_up(first: Strategy, second: Strategy, lots: int) -> tuple[Spread, Spread]:
    """The first player's lead by profit, and by luck-free margin. They change seats after each lot."""
    by_profit, by_margin = [], []
    for number in range(lots):
        seat = number % 2
        auction = play(number, [second, first] if seat else [first, second])
        result, margin = result_of(auction), margins(auction)
        by_profit.append(result.profit if result.winner == seat else -result.profit)
        by_margin.append(margin[seat] - margin[1 - seat])
    return Spread(fmean(by_profit), stdev(by_profit)), Spread(fmean(by_margin), stdev(by_margin))


def season(strategies: Mapping[str, Strategy], players: Sequence[Name], lots: range) -> list[Result]:
    """Each lot is played at a new table of two to four, drawn at random."""
    rng, results = Random(lots.start), []
    for number in lots:
        names = rng.sample(players, rng.randint(2, 4))
        results.append((names, rated_margins(play(number, [strategies[style] for style, _ in names]))))
    return results


def ratings_after(results: Iterable[Result]) -> dict[Name, Rating]:
    ladder = Ladder()
    for played, (names, margin) in enumerate(results, start=1):
        ladder.rate(names, margin)
        if played % LOTS_A_DAY == 0:
            ladder.pass_a_day()
    return ladder.ratings


def with_side_bets(results: Iterable[Result], gambler: Name, rng: Random) -> list[Result]:
    """The same season, had one player also won or lost $200 on a coin's toss in every lot."""

    def bet(name: Name) -> int:
        return rng.choice((-SIDE_BET, SIDE_BET)) if name == gambler else 0

    return [
        (names, [each + bet(name) for name, each in zip(names, margin, strict=True)])
        for names, margin in results
    ]


def ring_gain(strategy: Strategy, seats: int, lots: range) -> float:
    """The points that a settled player gains in one day's sitting with new accounts."""
    names = [("ring", seat) for seat in range(seats)]
    ladder = Ladder({names[0]: SETTLED})
    for auction, counted in one_day([strategy] * seats, lots):
        if not counted.is_excluded:
            ladder.rate(names, rated_margins(auction))
    return ladder.ratings[names[0]].value - SETTLED.value


def farmed_from_nothing(strategy: Strategy, helpers: int, lots: range) -> Rating:
    """A new player's rating after sharing these lots out among new accounts, one at a time, in a day."""
    ladder, farmer = Ladder(), ("farmer", 0)
    for played, (auction, counted) in enumerate(one_day([strategy] * 2, lots)):
        if not counted.is_excluded:
            ladder.rate([farmer, ("helper", played * helpers // len(lots))], rated_margins(auction))
    return ladder.ratings[farmer]
