"""Standings from duplicate deals, in which each deal is played at several tables.

An entry is scored against the others who held the same seat on the same deal, so good cards earn nothing.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Any, Generic, TypeVar

from games.rules.intervals import CONFIDENCE, Interval, interval_of

FEWEST_DEALS_FOR_AN_INTERVAL = 5

Key = TypeVar("Key", bound=Hashable)
ScoreByDeal = Mapping[Any, float]


@dataclass(frozen=True, slots=True)
class Result(Generic[Key]):
    """What one entry scored from one seat on one deal."""

    entry: Key
    deal: Hashable
    seat: int
    score: float


@dataclass(frozen=True, slots=True)
class Placing(Generic[Key]):
    """`score` is the mean lead a deal over others in the same seat, with half of its 95% interval.

    Equal scores share a `place`. `level_with` lists the entries that this one can't be told apart from, so
    its true place may be anywhere from `best_place` to `worst_place`.
    """

    entry: Key
    place: int
    score: Interval
    deals: int
    best_place: int
    worst_place: int
    level_with: tuple[Key, ...]


def standings(entries: Sequence[Key], results: Iterable[Result[Key]]) -> list[Placing[Key]]:
    """Each of `entries`, best first. Results of others, such as bots, serve only for comparison.

    A result counts once someone else has held that seat on that deal. An entry with none comes last.
    """
    leads = leads_by_deal(results)
    return rank({entry: leads[entry] for entry in entries})


def rank(leads: Mapping[Key, ScoreByDeal]) -> list[Placing[Key]]:
    """The standings, from each entry's lead on each deal."""
    entries = list(leads)
    scores = {entry: mean_over_deals(list(leads[entry].values())) for entry in entries}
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
        Placing(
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


def mean_over_deals(values: Sequence[float], confidence: float = CONFIDENCE) -> Interval:
    return interval_of(values, confidence, FEWEST_DEALS_FOR_AN_INTERVAL)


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
    gap = mean_over_deals([lead - second[deal] for deal, lead in first.items() if deal in second], confidence)
    return gap.excludes_zero and gap.mean > 0
