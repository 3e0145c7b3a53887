"""A line for each series, over steps that are named along the bottom."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.charts.scale import UNBOUNDED, Bounds, Mark, Point, Scale, round_steps

SIDE_MARGIN = 4
MOST_LABELS = 7
MOST_DOTS = 8


@dataclass(frozen=True, slots=True)
class Line:
    """`seat` picks the color and the dash pattern."""

    name: str
    values: Sequence[float]
    seat: int = 0


@dataclass(frozen=True, slots=True)
class DrawnLine:
    name: str
    seat: int
    segments: list[tuple[Point, Point]]
    dots: list[Point]
    last: str


@dataclass(frozen=True, slots=True)
class LineChart:
    """With no `lines`, there was nothing to draw, and the template says so."""

    title: str
    lines: list[DrawnLine]
    grid: list[Mark]
    labels: list[Mark]
    reference: Mark | None


def line_chart(
    title: str,
    labels: Sequence[str],
    lines: Sequence[Line],
    say: Callable[[float], str],
    reference: tuple[str, float] | None = None,
    *,
    finest: float = 1,
    bounds: Bounds = UNBOUNDED,
) -> LineChart:
    """`labels` names each step along the bottom. A line may stop short of the last.

    `finest` and `bounds` are as for `round_steps`. Zeros alone are drawn only on a scale that has a top.
    """
    values = [value for line in lines for value in line.values] + ([reference[1]] if reference else [])
    if not values or not (any(values) or reference or math.isfinite(bounds[1])):
        return LineChart(title, [], [], [], None)
    steps = round_steps(min(values), max(values), finest=finest, bounds=bounds)
    across, up = Scale.over([0, len(labels) - 1], SIDE_MARGIN), Scale.over(steps).upward()

    def draw(line: Line) -> DrawnLine:
        points = [
            Point(across.percent(i), up.percent(value), f"{line.name}, {labels[i]}: {say(value)}")
            for i, value in enumerate(line.values)
        ]
        dots = points if len(labels) <= MOST_DOTS else points[-1:]
        return DrawnLine(line.name, line.seat, list(pairwise(points)), dots, say(line.values[-1]))

    stride = math.ceil(len(labels) / MOST_LABELS) or 1
    return LineChart(
        title,
        lines=[draw(line) for line in lines if line.values],
        grid=up.marks(steps, say),
        labels=[Mark(across.percent(index), labels[index]) for index in range(0, len(labels), stride)],
        reference=Mark(up.percent(reference[1]), reference[0]) if reference else None,
    )
