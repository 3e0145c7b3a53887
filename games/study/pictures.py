"""Geometry for the coach's pictures. Positions are percentages, so that a picture stretches to its box."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    amount: int
    text: str
    x: str
    width: str


def bars(amounts: Sequence[tuple[str, int]], say: Callable[[int], str]) -> list[Bar]:
    """Gains reach right from the middle, and losses left."""
    largest = max((abs(amount) for _, amount in amounts), default=0) or 1
    drawn = []
    for label, amount in amounts:
        width = 50 * abs(amount) / largest
        drawn.append(Bar(label, amount, say(amount), percent(50 - width * (amount < 0)), percent(width)))
    return drawn


def percent(value: float) -> str:
    return f"{value:.1f}%"
