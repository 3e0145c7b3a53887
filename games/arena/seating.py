"""Who sits where for one deal. Pure."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil
from random import Random
from typing import NamedTuple

# With one table, nobody else would have held the same seat.
FEWEST_TABLES = 2


class Place(NamedTuple):
    player_id: int
    # The built-in strategy that moves for a bot.
    strategy: str = ""
    # Whether the table waits for this player from the start.
    is_expected: bool = True


def draw_tables(
    agents: Sequence[Place], bots: Sequence[Place], most_seats: int, rng: Random
) -> list[list[Place]]:
    """Equal tables, drawn by lot. Each agent sits once. Each bot sits too, but never twice at a table."""
    seats, count = _layout(len(agents), len(bots), most_seats)
    shuffled, fillers = rng.sample(agents, len(agents)), cycle(rng.sample(bots, len(bots)))
    tables = [shuffled[first::count] for first in range(count)]
    for table in tables:
        table += [next(fillers) for _ in range(seats - len(table))]
        rng.shuffle(table)
    return tables


def _layout(agents: int, bots: int, most_seats: int) -> tuple[int, int]:
    """The seats at a table and the number of tables: the largest tables that the bots can fill."""
    for seats in range(most_seats, 0, -1):
        tables = max(FEWEST_TABLES, ceil((agents + bots) / seats))
        if agents // tables + bots >= seats:
            return seats, tables
    raise ValueError("A game needs a bot to fill its tables.")
