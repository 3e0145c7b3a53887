"""Geometry for a decision's curve, `templates/study/review/curve.html`. Positions are percentages."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from games.coach.grades import Curve
from games.rooms.web.charts import Point, round_steps
from games.study.pictures import percent

# A loss deeper than this many yardsticks is drawn at the bottom edge, or it would flatten the whole curve.
DEEPEST_LOSS = 6
# A profit this close to zero, in yardsticks, looks like zero.
FLAT = 0.01
SIDE_MARGIN = 0.12


@dataclass(frozen=True, slots=True)
class Mark:
    """`anchor` is the end of its label that sits at the mark, chosen to keep the label inside the picture."""

    x: str
    y: str
    anchor: str
    amount: str
    profit: str


@dataclass(frozen=True, slots=True)
class DrawnCurve:
    """`line` and `area` are SVG points in a box 100 wide and 100 high."""

    line: str
    area: str
    zero: str
    band_x: str
    band_width: str
    chosen: Mark
    best: Mark
    grid: list[Point]
    labels: list[Point]


def draw_curve(curve: Curve, yardstick: int, say: Callable[[int], str]) -> DrawnCurve:
    highest = max(curve.best[1], yardstick / 4)
    lowest = max(min(curve.chosen[1], -highest / 2), -DEEPEST_LOSS * yardstick)
    steps = round_steps(lowest, highest)
    bottom, top = 1.12 * lowest, highest + 0.1 * (highest - lowest)
    left, right = _window(curve, bottom, FLAT * yardstick)

    def x(amount: float) -> float:
        return 100 * (amount - left) / (right - left)

    def y(profit: float) -> float:
        return 100 * (top - profit) / (top - bottom)

    def inside(position: float) -> float:
        return max(0, min(position, 100))

    def mark(amount: int, profit: int) -> Mark:
        across = inside(x(amount))
        anchor = "start" if across < 15 else "end" if across > 85 else "middle"
        return Mark(percent(across), percent(inside(y(profit))), anchor, say(amount), say(profit))

    points = sorted([*map(tuple, curve.points), tuple(curve.chosen)])
    line = " ".join(f"{x(amount):.1f},{y(profit):.1f}" for amount, profit in points)
    band_start, band_end = (inside(x(amount)) for amount in curve.best_range)
    return DrawnCurve(
        line=line,
        area=f"{x(points[0][0]):.1f},{y(0):.1f} {line} {x(points[-1][0]):.1f},{y(0):.1f}",
        zero=percent(y(0)),
        band_x=percent(band_start),
        band_width=percent(band_end - band_start),
        chosen=mark(*curve.chosen),
        best=mark(*curve.best),
        grid=[Point("0", percent(y(step)), say(round(step))) for step in steps if bottom <= step <= top],
        labels=[
            Point(percent(x(step)), "100%", say(round(step)))
            for step in round_steps(left, right)
            if 2 <= x(step) <= 98
        ],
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
