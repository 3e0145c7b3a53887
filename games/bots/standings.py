"""Standings from duplicate deals, in which each deal is played at several tables.

An entry is scored against the others who held the same seat on the same deal, so good cards earn nothing.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import fsum, sqrt
from statistics import fmean
from typing import Generic, TypeVar

from games.bots.tournament import CONFIDENCE, FEWEST_DEALS_FOR_AN_INTERVAL, Estimate, student

Key = TypeVar("Key", bound=Hashable)
ScoreByDeal = Mapping[Hashable, float]


@dataclass(frozen=True, slots=True)
class Result(Generic[Key]):
    """What one entry scored from one seat on one deal."""

    entry: Key
    deal: Hashable
    seat: int
    score: float


@dataclass(frozen=True, slots=True)
class Standing(Generic[Key]):
    """`score` is the mean lead a deal over others in the same seat, with half of its 95% interval.

    Equal scores share a `place`. `level_with` lists the entries that this one can't be told apart from, so
    its true place may be anywhere from `best_place` to `worst_place`.
    """

    entry: Key
    place: int
    score: Estimate
    deals: int
    best_place: int
    worst_place: int
    level_with: tuple[Key, ...]


def standings(entries: Sequence[Key], results: Iterable[Result[Key]]) -> list[Standing[Key]]:
    """A line for each of `entries`, best first. Results of others, such as bots, serve only for comparison.

    A result counts once someone else has held that seat on that deal. An entry with none comes last.
    """
    leads = leads_by_deal(results)
    scores = {entry: mean_of(list(leads[entry].values())) for entry in entries}
    merit = {entry: (bool(leads[entry]), scores[entry].mean) for entry in entries}
    ranked = sorted(entries, key=merit.__getitem__, reverse=True)
    # Each entry is compared with every other, so each comparison gets a share of the 5% chance of error.
    confidence = 1 - (1 - CONFIDENCE) / max(1, len(entries) - 1)
    apart = {
        (one, other)
        for one, other in combinations(ranked, 2)
        if _is_ahead(leads[one], leads[other], confidence)
    }
    return [
        Standing(
            entry=entry,
            place=1 + sum(merit[other] > merit[entry] for other in ranked),
            score=scores[entry],
            deals=len(leads[entry]),
            best_place=1 + sum((other, entry) in apart for other in ranked),
            worst_place=len(ranked) - sum((entry, other) in apart for other in ranked),
            level_with=tuple(
                other
                for other in ranked
                if other != entry and (entry, other) not in apart and (other, entry) not in apart
            ),
        )
        for entry in ranked
    ]


def mean_of(values: Sequence[float], confidence: float = CONFIDENCE) -> Estimate:
    """The mean of independent values. With too few of them, it has no interval."""
    count = len(values)
    mean = fmean(values) if values else 0.0
    if count < FEWEST_DEALS_FOR_AN_INTERVAL:
        return Estimate(mean, None)
    variance = fsum([(value - mean) ** 2 for value in values]) / (count - 1)
    return Estimate(mean, student(count - 1, confidence) * sqrt(variance / count))


def leads_by_deal(results: Iterable[Result[Key]]) -> defaultdict[Key, dict[Hashable, float]]:
    """Each entry's lead on each deal. A bot may hold several seats in one deal, and gets their mean."""
    holders: defaultdict[tuple[Hashable, int], list[Result[Key]]] = defaultdict(list)
    for result in results:
        holders[result.deal, result.seat].append(result)
    found: defaultdict[tuple[Key, Hashable], list[float]] = defaultdict(list)
    for held in holders.values():
        for result in held:
            if others := [other.score for other in held if other.entry != result.entry]:
                found[result.entry, result.deal].append(result.score - fmean(others))
    leads: defaultdict[Key, dict[Hashable, float]] = defaultdict(dict)
    for (entry, deal), each in found.items():
        leads[entry][deal] = fmean(each)
    return leads


def _is_ahead(first: ScoreByDeal, second: ScoreByDeal, confidence: float) -> bool:
    gap = mean_of([lead - second[deal] for deal, lead in first.items() if deal in second], confidence)
    return gap.margin is not None and gap.mean > gap.margin
