"""Dots on two axes that share one scale, so that the diagonal is where the two figures are equal."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.charts.scale import Point, Scale, round_steps


@dataclass(frozen=True, slots=True)
class Dot:
    x: str
    y: str
    is_above: bool
    text: str


@dataclass(frozen=True, slots=True)
class Scatter:
    dots: list[Dot]
    ticks: list[Point]


def scatter(
    points: Sequence[tuple[float, float, str]], say: Callable[[float], str], highest: float = math.inf
) -> Scatter:
    """The axes don't stretch for a `y` above `highest`. A dot that is off the chart is drawn on its edge."""
    reach = [0, *(each for x, y, _ in points for each in (x, min(y, highest)))]
    steps = round_steps(min(reach), max(reach))
    across, up = Scale.over(steps), Scale.over(steps).upward()
    return Scatter(
        dots=[Dot(across.percent(x), up.percent(y), y > x, text) for x, y, text in points],
        ticks=[Point(across.percent(step), up.percent(step), say(step)) for step in steps],
    )
