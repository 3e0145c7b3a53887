"""Turns values into positions. They are percentages, so a chart stretches while its text keeps its size."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

STEPS_WANTED = 4
# How far a centred label may reach to either side, in percent.
LABEL_REACH = 15

# The least and the most that a figure can possibly be.
Bounds = tuple[float, float]
UNBOUNDED: Bounds = (-math.inf, math.inf)
NOT_NEGATIVE: Bounds = (0, math.inf)
PERCENTAGE: Bounds = (0, 100)


@dataclass(frozen=True, slots=True)
class Mark:
    """A label, and its position along one scale."""

    at: str
    text: str
    anchor: str = "middle"


@dataclass(frozen=True, slots=True)
class Point:
    x: str
    y: str
    text: str


@dataclass(frozen=True, slots=True)
class Span:
    x: str
    width: str


@dataclass(frozen=True, slots=True)
class Scale:
    """Puts the value `low` at `start` percent of a chart's box, and `high` at `end` percent."""

    low: float
    high: float
    start: float = 0
    end: float = 100

    @classmethod
    def over(cls, values: Iterable[float], inset: float = 0) -> "Scale":
        """From the least of these values to the greatest, leaving `inset` percent empty at each end."""
        ordered = sorted(values)
        return cls(ordered[0], ordered[-1], inset, 100 - inset)

    def upward(self) -> "Scale":
        """In SVG, 0 is the top."""
        return replace(self, start=100 - self.start, end=100 - self.end)

    def place(self, value: float) -> float:
        """A value beyond the scale lands beyond its end. A scale with no length has only its middle."""
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return self.start + share * (self.end - self.start)

    def place_inside(self, value: float) -> float:
        return self.place(clamp(value, (self.low, self.high)))

    def percent(self, value: float) -> str:
        return f"{self.place_inside(value):.1f}%"

    def anchor(self, value: float) -> str:
        """Which end of a label sits at this value, as SVG's `text-anchor`, to keep it inside the chart."""
        place = self.place(value)
        return "start" if place < LABEL_REACH else "end" if place > 100 - LABEL_REACH else "middle"

    def mark(self, value: float, say: Callable[[float], str]) -> Mark:
        return Mark(self.percent(value), say(value), self.anchor(value))

    def span(self, one: float, other: float) -> Span:
        left, right = sorted(map(self.place_inside, (one, other)))
        return Span(f"{left:.1f}%", f"{right - left:.1f}%")

    def marks(self, values: Iterable[float], say: Callable[[float], str]) -> list[Mark]:
        """Labels for those of the values that lie on the scale."""
        return [self.mark(value, say) for value in values if self.low <= value <= self.high]


def round_steps(low: float, high: float, *, finest: float = 1, bounds: Bounds = UNBOUNDED) -> list[float]:
    """A few round, evenly spaced values that cover `low` to `high`, and stay within `bounds`.

    Steps are at least `finest`, the least difference that their labels can show, so no two read the same.
    """
    low, high = clamp(low, bounds), clamp(high, bounds)
    if low == high:
        reach = max(abs(high) / 20, finest)
        low, high = clamp(low - reach, bounds), clamp(high + reach, bounds)
    rough = max((high - low) / STEPS_WANTED, finest)
    magnitude = 10 ** math.floor(math.log10(rough))
    step = next(size * magnitude for size in (1, 2, 5, 10) if size * magnitude >= rough)
    return [
        clamp(index * step, bounds) for index in range(math.floor(low / step), math.ceil(high / step) + 1)
    ]


def clamp(value: float, bounds: Bounds) -> float:
    return max(bounds[0], min(value, bounds[1]))


def polyline(points: Iterable[tuple[float, float]], across: Scale, up: Scale) -> str:
    """SVG points, for a box that is 100 wide and 100 high."""
    return " ".join(f"{across.place(x):.1f},{up.place(y):.1f}" for x, y in points)
