"""The circuit breakers, which void a table where the house has lost too much."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Breaker = Literal["card", "table"]
Stacks = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Limits:
    """The most that the house may lose, net: since the previous card, and over the table."""

    card: int
    table: int


BOOKS_LIMITS = Limits(card=5_000, table=10_000)
TICKETS_LIMITS = Limits(card=15_000, table=30_000)


def house_loss(before: Stacks, after: Stacks, sage: int | None) -> int:
    """What the players gained. Sage is the house's own, so its stack doesn't count."""
    gain = sum(after) - sum(before)
    return gain if sage is None else gain - (after[sage] - before[sage])


def tripped(limits: Limits, history: Sequence[Stacks], sage: int | None) -> tuple[Breaker, ...]:
    """The breakers that the latest card tripped. `history` is the stacks at the start and after each card."""
    breakers: tuple[Breaker, ...] = ()
    if len(history) > 1 and house_loss(history[-2], history[-1], sage) > limits.card:
        breakers += ("card",)
    if house_loss(history[0], history[-1], sage) > limits.table:
        breakers += ("table",)
    return breakers


def headroom(limits: Limits, history: Sequence[Stacks], sage: int | None = None) -> int:
    """The most that the house can lose on the next card with the table still standing."""
    return min(limits.card, limits.table - house_loss(history[0], history[-1], sage))
