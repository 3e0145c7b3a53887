"""Strategies played on the same deals from every seat, so that luck cancels, and how they fared."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any

from games.bots.offline import Played

CONFIDENCE = 0.95
FEWEST_DEALS_FOR_AN_INTERVAL = 5

Strategy = Callable[[Any], Any]
Play = Callable[[Sequence[Strategy], Sequence[str], Random], Played]


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    strategy: Strategy


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean per game, and half its 95% interval, which is None after too few deals."""

    mean: float
    margin: float | None


@dataclass(slots=True)
class Deal:
    """Each entrant's totals over the games played on one deal. A seat of the house's own comes last."""

    scores: list[int]
    wins: list[int]
    games: int = 0
    voids: int = 0
    faults: Counter[tuple[int, str]] = field(default_factory=Counter)

    def add(self, played: Played, seating: Sequence[int]) -> None:
        entrant_at = [*seating, *range(len(seating), len(played.scores))]
        self.games += 1
        self.voids += played.void
        for seat, score in enumerate(played.scores):
            self.scores[entrant_at[seat]] += score
        for seat in played.winners:
            self.wins[entrant_at[seat]] += 1
        for fault in played.faults:
            self.faults[entrant_at[fault.seat], fault.message] += 1


def games_per_deal(entrants: Sequence[Entrant]) -> int:
    """How often everyone can move a seat before the table repeats, as it does sooner for copies of a bot."""
    table = [entrant.strategy for entrant in entrants]
    return next(turn for turn in range(1, len(table) + 1) if table[turn:] + table[:turn] == table)


def play_game(play: Play, entrants: Sequence[Entrant], seed: int, game: int) -> tuple[Played, list[int]]:
    """A game (numbered from 0), and who sat where. A deal is replayed until all have had every seat."""
    deal, turn = divmod(game, games_per_deal(entrants))
    seating = [(seat + turn) % len(entrants) for seat in range(len(entrants))]
    seated = [entrants[index] for index in seating]
    rng = Random(f"{seed}:{deal}")
    return play([each.strategy for each in seated], [each.name for each in seated], rng), seating


def estimate(deals: Sequence[Deal], total: Callable[[Deal], int]) -> Estimate:
    """The games of one deal are not independent, so the interval counts each deal as one observation."""
    games = sum(deal.games for deal in deals)
    mean = sum(map(total, deals)) / games
    if len(deals) < FEWEST_DEALS_FOR_AN_INTERVAL:
        return Estimate(mean, None)
    freedom = len(deals) - 1
    squares = sum((total(deal) - mean * deal.games) ** 2 for deal in deals)
    return Estimate(mean, student(freedom) * sqrt(squares * len(deals) / freedom) / games)


def student(freedom: int, confidence: float = CONFIDENCE) -> float:
    """Student's t for a two-sided interval, by Fisher's expansion. Use it from 4 degrees of freedom."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
