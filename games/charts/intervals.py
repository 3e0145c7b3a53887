"""A dot and its interval on each line, on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.charts.scale import UNBOUNDED, Bounds, Mark, Scale, clamp, round_steps
from games.rules.intervals import Interval


class IntervalRow(NamedTuple):
    """One line. A `heading` starts a new set of lines, and a faint line is there for comparison.

    An interval is cut off at `bounds`, since with little data it can reach values that can't occur.
    """

    label: str
    interval: Interval
    heading: str = ""
    is_faint: bool = False
    note: str = ""
    bounds: Bounds = UNBOUNDED

    @property
    def ends(self) -> tuple[float, float]:
        mean, margin = self.interval.mean, self.interval.margin or 0
        return clamp(mean - margin, self.bounds), clamp(mean + margin, self.bounds)


@dataclass(frozen=True, slots=True)
class DrawnRow:
    row: IntervalRow
    x: str
    ends: tuple[str, str] | None
    value: str
    range: str


@dataclass(frozen=True, slots=True)
class IntervalChart:
    rows: list[DrawnRow]
    zero: str
    ticks: list[Mark]

    @property
    def lacks_data(self) -> bool:
        return any(row.ends is None for row in self.rows)


def interval_chart(rows: Sequence[IntervalRow], unit: str = "%", *, signed: bool = True) -> IntervalChart:
    reach = [0, *(end for row in rows for end in row.ends)]
    bounds = min(row.bounds[0] for row in rows), max(row.bounds[1] for row in rows)
    across = Scale.over(round_steps(min(reach), max(reach), finest=0.1, bounds=bounds))

    def say(value: float) -> str:
        return f"{value:{'+' if signed else ''}z.1f}".replace("-", "−")

    def draw(row: IntervalRow) -> DrawnRow:
        x, value = across.percent(row.interval.mean), say(row.interval.mean) + unit
        if row.interval.margin is None:
            return DrawnRow(row, x, None, value, "no interval")
        low, high = row.ends
        return DrawnRow(
            row, x, (across.percent(low), across.percent(high)), value, f"{say(low)} to {say(high)}"
        )

    # Only zero and the ends are labelled, since a phone has no room for more.
    ticks = across.marks(sorted({across.low, 0, across.high}), lambda step: f"{step:g}".replace("-", "−"))
    return IntervalChart([draw(row) for row in rows], across.percent(0), ticks)
