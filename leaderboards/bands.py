"""Head counts by range of profit, so that a rank is a short sum and not a count of everyone above.

Counting rows is quick only just after a vacuum, and a busy board is never in that state.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import connection, transaction
from django.db.models import Count, F

from leaderboards.models import Band, Total
from leaderboards.periods import Period

# Sixteen bands to each doubling of profit: a few hundred a board, however rich its players get.
_SIGNIFICANT_BITS = 5
# The ORM's upsert can overwrite a column, but can't add to it.
_ADD = """
    INSERT INTO leaderboards_band (pool, period, floor, players) VALUES (%s, %s, %s, %s)
    ON CONFLICT (pool, period, floor) DO UPDATE SET players = leaderboards_band.players + excluded.players
"""

Changes = Counter[tuple[str, int, int]]


@dataclass(frozen=True)
class Miscount:
    pool: str
    period: Period

    def __str__(self) -> str:
        return f"The {self.pool} board, {self.period}: its players were miscounted"


def band_of(profit: int) -> range:
    spare_bits = max(0, max(profit, ~profit).bit_length() - _SIGNIFICANT_BITS)
    floor = profit >> spare_bits << spare_bits
    return range(floor, floor + (1 << spare_bits))


def move(before: Iterable[Total], after: Iterable[Total]) -> None:
    changes: Changes = Counter()
    for totals, step in ((before, -1), (after, 1)):
        for total in totals:
            if total.listed:
                changes[total.pool, total.period, band_of(total.profit).start] += step
    _add(changes)


def recount() -> list[Miscount]:
    """Make the bands agree with the totals, and name the boards on which they did not."""
    actual = Total.objects.filter(listed=True).values_list("pool", "period", "profit").annotate(n=Count("*"))
    stored = Band.objects.annotate(n=-F("players")).values_list("pool", "period", "floor", "n")
    changes: Changes = Counter()
    # One statement sees both tables at one instant, so the correction holds whatever is scored meanwhile.
    for pool, period, profit, players in actual.union(stored, all=True).iterator():
        changes[pool, period, band_of(profit).start] += players
    _add(changes)
    boards = {(pool, period) for (pool, period, _), change in changes.items() if change}
    return [Miscount(pool, Period(period)) for pool, period in sorted(boards)]


@transaction.atomic(savepoint=False)
def _add(changes: Changes) -> None:
    # Every writer takes these rows last and in one order, so none can deadlock.
    if rows := sorted((*band, change) for band, change in changes.items() if change):
        with connection.cursor() as cursor:
            cursor.executemany(_ADD, rows)
