"""A number line with the accepted answers shaded, and perhaps a curve above it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.charts.scale import Mark, Scale, Span, polyline, round_steps

# The pointer at the player's answer would cover the label of a tick that is this near, in percent.
POINTER_WIDTH = 6


@dataclass(frozen=True, slots=True)
class NumberLine:
    """`title` names the best mark. `curve` is SVG points in a 100 by 100 box, whose baseline is `zero`."""

    title: str
    ticks: list[Mark]
    zone: Span
    best: Mark
    given: Mark | None
    curve: str
    zero: str


def number_line(
    title: str,
    ends: tuple[float, float],
    say: Callable[[float], str],
    *,
    accepted: tuple[float, float],
    best: float,
    given: float | None,
    curve: Sequence[tuple[float, float]] = (),
) -> NumberLine:
    """`curve` holds (number, height) points."""
    across, up = Scale(*ends), Scale.over([0, *(height for _, height in curve)]).upward()
    steps = round_steps(*ends)
    if given is not None:
        steps = [
            step for step in steps if abs(across.place(step) - across.place_inside(given)) > POINTER_WIDTH
        ]
    return NumberLine(
        title,
        ticks=across.marks(steps, say),
        zone=across.span(*accepted),
        best=across.mark(best, say),
        given=None if given is None else across.mark(given, say),
        curve=polyline(curve, across, up),
        zero=f"{up.place(0):.1f}",
    )
