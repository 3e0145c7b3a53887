"""Geometry for `templates/groups/intervals.html`: a dot and its interval on each line, on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rooms.web import charts
from games.rules.intervals import Interval


class Entry(NamedTuple):
    """One line. A `heading` starts a new set of lines, and a faint line is there for comparison."""

    label: str
    interval: Interval
    heading: str = ""
    is_faint: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Mark:
    entry: Entry
    x: str
    ends: tuple[str, str] | None
    value: str
    range: str


@dataclass(frozen=True, slots=True)
class IntervalChart:
    marks: list[Mark]
    zero: str
    ticks: list[charts.Point]

    @property
    def lacks_data(self) -> bool:
        return any(mark.ends is None for mark in self.marks)


def interval_chart(entries: Sequence[Entry], unit: str = "%", *, signed: bool = True) -> IntervalChart:
    reach = [each.mean + side * (each.margin or 0) for _, each, *_ in entries for side in (-1, 1)]
    steps = charts.round_steps(min(0, *reach), max(0, *reach))

    def x(value: float) -> str:
        return f"{100 * (value - steps[0]) / (steps[-1] - steps[0]):.1f}%"

    def say(value: float) -> str:
        return f"{value:{'+' if signed else ''}z.1f}".replace("-", "−")

    def mark(entry: Entry) -> Mark:
        mean, margin = entry.interval.mean, entry.interval.margin
        if margin is None:
            return Mark(entry, x(mean), None, say(mean) + unit, "no interval")
        low, high = mean - margin, mean + margin
        return Mark(entry, x(mean), (x(low), x(high)), say(mean) + unit, f"{say(low)} to {say(high)}")

    # Only zero and the ends are labelled, since a phone has no room for more.
    labelled = sorted({steps[0], 0, steps[-1]})
    ticks = [charts.Point(x(step), "", f"{step:g}".replace("-", "−")) for step in labelled]
    return IntervalChart([mark(entry) for entry in entries], x(0), ticks)
