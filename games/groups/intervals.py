"""Means and differences, with 95% intervals.

Players at one table affect each other, so a table gives one observation: the mean of its own values.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, variance

from games.bots.tournament import student

FEWEST_OBSERVATIONS = 4


@dataclass(frozen=True, slots=True)
class Interval:
    """`margin` is half the interval's width. It is None when there is too little data to have one."""

    mean: float
    margin: float | None

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin

    @property
    def size(self) -> float:
        return abs(self.mean)


def unit_means(values: Iterable[tuple[Hashable, float]]) -> list[float]:
    """One observation for each unit, from pairs of a unit and a value."""
    by_unit = defaultdict(list)
    for unit, value in values:
        by_unit[unit].append(value)
    return [fmean(each) for each in by_unit.values()]


def interval_of(observations: Sequence[float]) -> Interval:
    count = len(observations)
    if count < FEWEST_OBSERVATIONS:
        return Interval(fmean(observations), None)
    return Interval(fmean(observations), student(count - 1) * sqrt(variance(observations) / count))


def difference(first: Sequence[float], second: Sequence[float]) -> Interval:
    """The second mean less the first, by Welch's method, which doesn't assume that they vary alike."""
    gap = fmean(second) - fmean(first)
    if min(len(first), len(second)) < FEWEST_OBSERVATIONS:
        return Interval(gap, None)
    parts = [(variance(each) / len(each), len(each) - 1) for each in (first, second)]
    total = sum(part for part, _ in parts)
    if not total:
        return Interval(gap, 0)
    freedom = total**2 / sum(part**2 / its_freedom for part, its_freedom in parts)
    return Interval(gap, student(round(freedom)) * sqrt(total))
