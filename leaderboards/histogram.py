"""Head counts by band of profit or rating, so that a rank is a short sum and not a count of everyone above.

Counting rows is quick only just after a vacuum, and a busy list is never in that state.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db import connection, transaction
from django.db.models import Count, F, QuerySet, Value

from leaderboards.models import Band, Rating, Total
from leaderboards.periods import CAREER, Period

Row = TypeVar("Row", Total, Rating)
# By pool, period and the band's floor.
Changes = Counter[tuple[str, int, int]]

# The ORM's upsert can overwrite a column, but can't add to it.
_ADD = """
    INSERT INTO leaderboards_band (figure, pool, period, floor, players) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (figure, pool, period, floor)
    DO UPDATE SET players = leaderboards_band.players + excluded.players
"""


@dataclass(frozen=True)
class Miscount:
    pool: str
    period: Period

    def __str__(self) -> str:
        return f"The {self.pool} board, {self.period}: its players were miscounted"


@dataclass(frozen=True)
class Histogram(Generic[Row]):
    """Counts the `listed` rows by `figure`. Figures that agree in `significant_bits` share a band."""

    listed: QuerySet[Row]
    figure: str
    significant_bits: int

    def band_of(self, figure: int) -> range:
        spare_bits = max(0, max(figure, ~figure).bit_length() - self.significant_bits)
        floor = figure >> spare_bits << spare_bits
        return range(floor, floor + (1 << spare_bits))

    def bands(self) -> QuerySet[Band]:
        return Band.objects.filter(figure=self.figure)

    def counts(self, pool: str, period: Period = CAREER) -> Counter[int]:
        """The players in each band of one list, by the band's floor."""
        bands = self.bands().filter(pool=pool, period=period.key, players__gt=0)
        return Counter(dict(bands.values_list("floor", "players")))

    def move(self, before: Iterable[Row], after: Iterable[Row]) -> None:
        """Call this in the transaction that replaces the rows `before` with the rows `after`."""
        changes: Changes = Counter()
        for rows, step in ((before, -1), (after, 1)):
            for row in rows:
                if row.listed:
                    changes[row.pool, row.period, self.band_of(getattr(row, self.figure)).start] += step
        self._add(changes)

    def recount(self) -> list[Miscount]:
        """Make the bands agree with the rows, and name the lists on which they did not."""
        actual = self.listed.values_list("pool", "period", self.figure).annotate(n=Count("*"))
        stored = self.bands().annotate(n=-F("players")).values_list("pool", "period", "floor", "n")
        changes: Changes = Counter()
        # One statement sees both tables at one instant, so the correction holds whatever is scored meanwhile.
        for pool, period, figure, players in actual.union(stored, all=True).iterator():
            changes[pool, period, self.band_of(figure).start] += players
        self._add(changes)
        lists = {(pool, period) for (pool, period, _), change in changes.items() if change}
        return [Miscount(pool, Period(period)) for pool, period in sorted(lists)]

    @transaction.atomic(savepoint=False)
    def _add(self, changes: Changes) -> None:
        # Every writer takes these rows last and in one order, so none can deadlock.
        rows = [
            (self.figure, pool, period, floor, change)
            for (pool, period, floor), change in changes.items()
            if change
        ]
        if rows:
            with connection.cursor() as cursor:
                cursor.executemany(_ADD, sorted(rows))


# Sixteen bands to each doubling of profit: a few hundred a board, however rich its players get.
PROFITS = Histogram(Total.objects.filter(listed=True), "profit", significant_bits=5)
# Each rating has a band of its own.
RATINGS = Histogram(
    Rating.objects.exclude(listed_until=None).annotate(**{"period": Value(CAREER.key)}),
    "points",
    significant_bits=32,
)
