"""Splits a group into tables."""

import math
from collections.abc import Sequence
from random import Random

SMALLEST_TABLE = 2


def table_sizes(people: int, wanted: int) -> list[int]:
    """As even as can be, and no larger than `wanted` unless someone would otherwise sit alone."""
    count = min(math.ceil(people / wanted), people // SMALLEST_TABLE)
    size, spare = divmod(people, count)
    return [size + (index < spare) for index in range(count)]


def split(
    people: Sequence[int], wanted: int, before: Sequence[Sequence[int]], rng: Random
) -> list[list[int]]:
    """Keep the tables from `before` together as far as the sizes allow, and seat everyone else at random."""
    sizes = table_sizes(len(people), wanted)
    kept = sorted(
        ([person for person in table if person in people] for table in before), key=len, reverse=True
    )
    tables = [kept[index][:size] if index < len(kept) else [] for index, size in enumerate(sizes)]
    seated = {person for table in tables for person in table}
    others = [person for person in people if person not in seated]
    rng.shuffle(others)
    for table, size in zip(tables, sizes, strict=True):
        while len(table) < size:
            table.append(others.pop())
    return tables
