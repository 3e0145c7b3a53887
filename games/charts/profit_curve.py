"""The average profit of every amount that a player could have chosen, with theirs and the best marked."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from games.charts.scale import Mark, Scale, Span, polyline, round_steps
from games.coach.grades import Curve

# A loss deeper than this many yardsticks is drawn at the bottom edge, or it would flatten the whole curve.
DEEPEST_LOSS = 6
# A profit this close to zero, in yardsticks, looks like zero.
FLAT = 0.01
SIDE_MARGIN = 0.12


@dataclass(frozen=True, slots=True)
class Choice:
    """`anchor` is the end of its label that sits at the mark, chosen to keep the label inside the picture."""

    x: str
    y: str
    anchor: str
    amount: str
    profit: str


@dataclass(frozen=True, slots=True)
class ProfitCurve:
    """`line` and `area` are SVG points in a box 100 wide and 100 high."""

    line: str
    area: str
    zero: str
    band: Span
    chosen: Choice
    best: Choice
    grid: list[Mark]
    labels: list[Mark]


def profit_curve(curve: Curve, yardstick: int, say: Callable[[int], str]) -> ProfitCurve:
    highest = max(curve.best[1], yardstick / 4)
    lowest = max(min(curve.chosen[1], -highest / 2), -DEEPEST_LOSS * yardstick)
    up = Scale(1.12 * lowest, highest + 0.1 * (highest - lowest)).upward()
    across = Scale(*_window(curve, up.low, FLAT * yardstick))

    def choice(amount: int, profit: int) -> Choice:
        anchor = across.anchor(amount)
        return Choice(across.percent(amount), up.percent(profit), anchor, say(amount), say(profit))

    def label(step: float) -> str:
        return say(round(step))

    points = sorted((amount, profit) for amount, profit in [*curve.points, curve.chosen])
    amounts = [step for step in round_steps(across.low, across.high) if 2 <= across.place(step) <= 98]
    return ProfitCurve(
        line=polyline(points, across, up),
        area=polyline([(points[0][0], 0), *points, (points[-1][0], 0)], across, up),
        zero=up.percent(0),
        band=across.span(*curve.best_range),
        chosen=choice(*curve.chosen),
        best=choice(*curve.best),
        grid=up.marks(round_steps(lowest, highest), label),
        labels=across.marks(amounts, label),
    )


def _window(curve: Curve, bottom: float, flat: float) -> tuple[float, float]:
    """The amounts worth showing: from where the curve leaves zero to where it drops out of sight."""
    best, last = curve.best[0], curve.points[-1][0]
    drops = (
        before + (after - before) * (higher - bottom) / (higher - lower)
        for (before, higher), (after, lower) in pairwise(curve.points)
        if after > best and lower < bottom <= higher
    )
    end = next(drops, last)
    rises = (before for (before, _), (_, profit) in pairwise(curve.points) if abs(profit) > flat)
    start = max(next(rises, 0), 0.4 * end)
    # A pass or a wild bid is drawn at the edge.
    marks = [start, end, best or start, min(curve.chosen[0], 1.5 * last) or start]
    margin = SIDE_MARGIN * (max(marks) - min(marks)) or 1
    return max(0, min(marks) - margin), max(marks) + margin / 4
