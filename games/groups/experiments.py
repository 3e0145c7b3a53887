"""Deals a round's tables at random into two conditions. A game's `Hosting` lists its experiments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from games.groups.splitting import SMALLEST_TABLE, split
from games.rules.refusal import Refusal


@dataclass(frozen=True)
class Condition:
    """By default, a table like any other in its round."""

    label: str = ""
    # The people at each table, if not the round's table size.
    people: int | None = None
    # Strategies that fill the table up to the round's table size, in this order.
    bots: Sequence[str] = ()
    # Added to its rooms' `options`.
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Experiment:
    key: str
    title: str
    conditions: tuple[Condition, Condition]


class Seating(NamedTuple):
    people: list[int]
    condition: Condition = Condition()


def assign(people: Sequence[int], table_size: int, experiment: Experiment, rng: Random) -> list[Seating]:
    """Chance alone decides who gets which condition. Anyone left over plays outside the experiment."""
    first, second = experiment.conditions
    sizes = first.people or table_size, second.people or table_size
    if len(people) < sum(sizes):
        raise Refusal(
            "not_enough_players",
            f"This experiment needs at least {sum(sizes)} players. "
            "Wait for more, or change this round's settings to play it with no experiment.",
        )
    if first.people is None and second.people is None:
        tables = split(people, table_size, [], rng)
        rng.shuffle(tables)
        # The toss decides which condition gets an odd table.
        toss = rng.randrange(2)
        seatings = [Seating(table, experiment.conditions[(n + toss) % 2]) for n, table in enumerate(tables)]
    else:
        waiting = rng.sample(people, len(people))
        counts = _table_counts(len(people), *sizes)
        seatings = [
            Seating([waiting.pop() for _ in range(size)], condition)
            for condition, size, count in zip(experiment.conditions, sizes, counts, strict=True)
            for _ in range(count)
        ]
        if waiting:
            spare = split(waiting, table_size, [], rng) if len(waiting) >= SMALLEST_TABLE else [waiting]
            seatings += map(Seating, spare)
    # So that a table's number doesn't tell its condition.
    rng.shuffle(seatings)
    return seatings


def _table_counts(people: int, first_size: int, second_size: int) -> tuple[int, int]:
    """The counts that give the narrowest interval, if possible without leaving one person over."""

    def drawback(counts: tuple[int, int]) -> tuple[bool, float]:
        first, second = counts
        return people - first * first_size - second * second_size == 1, 1 / first + 1 / second

    fitting = (
        (first, second)
        for first in range(1, people // first_size + 1)
        for second in range(1, (people - first * first_size) // second_size + 1)
    )
    return min(fitting, key=drawback)
