"""Geometry for the server-drawn line chart, `templates/charts/lines.jinja`.

Positions are percentages, so a chart stretches to its box while its text keeps its size.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

GRID_LINES = 4
MOST_LABELS = 7
MOST_DOTS = 8


@dataclass(frozen=True, slots=True)
class Line:
    """`seat` picks the color and the dash pattern."""

    name: str
    values: Sequence[float]
    seat: int = 0


@dataclass(frozen=True, slots=True)
class Point:
    x: str
    y: str
    text: str


@dataclass(frozen=True, slots=True)
class DrawnLine:
    name: str
    seat: int
    segments: list[tuple[Point, Point]]
    dots: list[Point]
    last: str


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    lines: list[DrawnLine]
    grid: list[Point]
    labels: list[Point]
    reference: Point | None


def round_steps(low: float, high: float) -> list[float]:
    """A few round, evenly spaced values that cover `low` to `high`."""
    rough = (high - low or abs(high) / 10 or 100 * GRID_LINES) / GRID_LINES
    magnitude = 10 ** math.floor(math.log10(rough))
    step = next(size * magnitude for size in (1, 2, 5, 10) if size * magnitude >= rough)
    first = math.floor(low / step)
    return [index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1)]


def line_chart(
    title: str,
    labels: Sequence[str],
    lines: Sequence[Line],
    say: Callable[[float], str],
    reference: tuple[str, float] | None = None,
) -> Chart:
    """`labels` names each step along the bottom. A line may stop short of the last."""
    values = [value for line in lines for value in line.values] + ([reference[1]] if reference else [])
    steps = round_steps(min(values, default=0), max(values, default=0))

    def x(index: int) -> str:
        return f"{4 + 92 * index / max(len(labels) - 1, 1):.1f}%"

    def y(value: float) -> str:
        return f"{100 * (steps[-1] - value) / (steps[-1] - steps[0]):.1f}%"

    def draw(line: Line) -> DrawnLine:
        points = [
            Point(x(i), y(value), f"{line.name}, {labels[i]}: {say(value)}")
            for i, value in enumerate(line.values)
        ]
        dots = points if len(labels) <= MOST_DOTS else points[-1:]
        return DrawnLine(line.name, line.seat, list(pairwise(points)), dots, say(line.values[-1]))

    stride = math.ceil(len(labels) / MOST_LABELS) or 1
    return Chart(
        title,
        lines=[draw(line) for line in lines if line.values],
        grid=[Point("0", y(step), say(step)) for step in steps],
        labels=[Point(x(index), "100%", labels[index]) for index in range(0, len(labels), stride)],
        reference=Point("100%", y(reference[1]), reference[0]) if reference else None,
    )
