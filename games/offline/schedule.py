"""Who sits where on each deal."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import ceil
from random import Random

# Players by seat. Entries are numbered from 0, and the numbers after theirs are stand-in bots.
Seating = tuple[int, ...]


def rotations(strategies: Sequence[object]) -> list[Seating]:
    """A simulation's tables for any deal: everyone moves along one seat, until the table would repeat.

    That is after everyone has had every seat, or sooner among copies of one bot.
    """
    table, seats = list(strategies), len(strategies)
    turns = next(turn for turn in range(1, seats + 1) if table[turn:] + table[:turn] == table)
    return [tuple((seat + turn) % seats for seat in range(seats)) for turn in range(turns)]


def tables_per_deal(entries: int, seats: int) -> int:
    return ceil(entries / seats)


def schedule(entries: int, seats: int, rng: Random) -> Iterator[list[Seating]]:
    """A league's tables for each deal, without end. In each round of `seats` deals, all have every seat once.

    Everyone plays each deal only once, so an entry that remembers learns nothing of another seat's cards.
    """
    tables = tables_per_deal(entries, seats)
    players = list(range(tables * seats))
    shared_a_seat, shared_a_table = _Pairings(len(players)), _Pairings(len(players))
    while True:
        rng.shuffle(players)
        # Those in one group hold the same seat at different tables, and move on a seat together.
        left = list(players)
        groups = [shared_a_seat.gather([left] * tables) for _ in range(seats)]
        for turn in range(seats):
            waiting = [rng.sample(group, tables) for group in (*groups[turn:], *groups[:turn])]
            yield [shared_a_table.gather(waiting) for _ in range(tables)]


class _Pairings:
    """Counts how often each two players have been put together, to keep those counts even."""

    def __init__(self, players: int) -> None:
        self._counts = [[0] * players for _ in range(players)]

    def gather(self, pools: Sequence[list[int]]) -> tuple[int, ...]:
        """Remove from each pool the player who has least often met those taken so far."""
        taken: list[int] = []
        met = [0] * len(self._counts)
        for pool in pools:
            player = min(pool, key=met.__getitem__)
            pool.remove(player)
            taken.append(player)
            met = [total + count for total, count in zip(met, self._counts[player], strict=True)]
        for one, other in permutations(taken, 2):
            self._counts[one][other] += 1
        return tuple(taken)
