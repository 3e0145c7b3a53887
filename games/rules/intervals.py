"""A mean, or a difference between two means, with its confidence interval."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum, sqrt
from statistics import NormalDist, fmean

CONFIDENCE = 0.95
FEWEST_OBSERVATIONS = 4


@dataclass(frozen=True, slots=True)
class Interval:
    """`margin` is half the interval's width. It is None when there is too little data to have one."""

    mean: float
    margin: float | None

    @property
    def low(self) -> float:
        return self.mean - (self.margin or 0)

    @property
    def high(self) -> float:
        return self.mean + (self.margin or 0)

    @property
    def excludes_zero(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin

    @property
    def size(self) -> float:
        return abs(self.mean)


def unit_means(values: Iterable[tuple[Hashable, float]]) -> list[float]:
    """One observation for each unit, from pairs of a unit and a value.

    Values that affect each other, such as those of the players at one table, must count as one observation.
    """
    by_unit = defaultdict(list)
    for unit, value in values:
        by_unit[unit].append(value)
    return [fmean(each) for each in by_unit.values()]


def interval_of(
    observations: Sequence[float], confidence: float = CONFIDENCE, fewest: int = FEWEST_OBSERVATIONS
) -> Interval:
    """The mean of independent observations, or 0 if there are none."""
    count = len(observations)
    mean = fmean(observations) if count else 0.0
    if count < fewest:
        return Interval(mean, None)
    return Interval(mean, student(count - 1, confidence) * sqrt(_variance_of_mean(observations)))


def difference(first: Sequence[float], second: Sequence[float]) -> Interval:
    """The second mean less the first, by Welch's method, which doesn't assume that they vary alike."""
    gap = fmean(second) - fmean(first)
    if min(len(first), len(second)) < FEWEST_OBSERVATIONS:
        return Interval(gap, None)
    parts = [(_variance_of_mean(each), len(each) - 1) for each in (first, second)]
    total = sum(part for part, _ in parts)
    if not total:
        return Interval(gap, 0)
    freedom = total**2 / sum(part**2 / its_freedom for part, its_freedom in parts)
    return Interval(gap, student(round(freedom)) * sqrt(total))


def student(freedom: int, confidence: float = CONFIDENCE) -> float:
    """Student's t for a two-sided interval, by Fisher's expansion.

    It is good from 3 degrees of freedom at 95%, and from 4 at a higher confidence.
    """
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))


def _variance_of_mean(observations: Sequence[float]) -> float:
    # `statistics.variance` works in exact fractions, which is too slow for every pair of 200 entries.
    mean, count = fmean(observations), len(observations)
    return fsum([(each - mean) ** 2 for each in observations]) / (count - 1) / count
