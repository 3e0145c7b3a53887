"""Geometry for the two pictures in templates/training/pictures.html that explain an answer.

Positions are percentages, so a picture stretches to its box while its text keeps its size.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.rooms.web.charts import Point, round_steps

# The pointer at the player's answer would cover the label of a tick that is this near, in percent.
POINTER_WIDTH = 6


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    text: str
    x: str
    width: str
    value: float
    is_good: bool
    is_given: bool


@dataclass(frozen=True, slots=True)
class Bars:
    title: str
    zero: str
    rows: list[Bar]


def bars(
    title: str,
    values: Sequence[tuple[str, float]],
    say: Callable[[float], str],
    good: Sequence[int] = (),
    given: int | None = None,
) -> Bars:
    """A bar for each labelled value, to the left of zero or the right. `good` and `given` are indexes."""
    low, high = min(0, *(value for _, value in values)), max(0, *(value for _, value in values))

    def share(amount: float) -> str:
        return f"{100 * amount / (high - low or 1):.1f}%"

    rows = [
        Bar(label, say(value), share(min(value, 0) - low), share(abs(value)), value, i in good, i == given)
        for i, (label, value) in enumerate(values)
    ]
    return Bars(title, share(-low), rows)


@dataclass(frozen=True, slots=True)
class Scale:
    """`title` names the best mark. `curve` is SVG points in a 100 by 100 box, whose baseline is `zero`."""

    title: str
    ticks: list[Point]
    zone_x: str
    zone_width: str
    best: Point
    given: Point | None
    curve: str
    zero: str


def scale(
    title: str,
    ends: tuple[float, float],
    say: Callable[[float], str],
    *,
    accepted: tuple[float, float],
    best: float,
    given: float | None,
    curve: Sequence[tuple[float, float]] = (),
) -> Scale:
    """A number line with the accepted answers shaded, and perhaps a curve of (number, height) above it."""
    low, high = ends
    bottom = min([0, *(height for _, height in curve)])
    top = max([0, *(height for _, height in curve)])

    def x(number: float) -> float:
        return min(max(100 * (number - low) / (high - low), 0), 100)

    def y(height: float) -> float:
        return 100 - 100 * (height - bottom) / (top - bottom or 1)

    def mark(number: float) -> Point:
        return Point(f"{x(number):.1f}%", "0", say(number))

    ticks = [step for step in round_steps(low, high) if low <= step <= high]
    return Scale(
        title,
        ticks=[mark(step) for step in ticks if given is None or abs(x(step) - x(given)) > POINTER_WIDTH],
        zone_x=f"{x(accepted[0]):.1f}%",
        zone_width=f"{x(accepted[1]) - x(accepted[0]):.1f}%",
        best=mark(best),
        given=None if given is None else mark(given),
        curve=" ".join(f"{x(number):.1f},{y(height):.1f}" for number, height in curve),
        zero=f"{y(0):.1f}",
    )
