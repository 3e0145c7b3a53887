"""One page of a board or of the ratings, found with the histogram instead of by counting from the top."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import Generic, TypeVar

from django.db.models import QuerySet

from leaderboards.histogram import Histogram, Row

PAGE_SIZE = 50

Shown = TypeVar("Shown")


@dataclass(frozen=True)
class ListPage(Generic[Shown]):
    lines: list[Shown]
    number: int
    last_number: int
    players: int


def read_page(
    histogram: Histogram[Row],
    rows: QuerySet[Row],
    counts: Mapping[int, int],
    show: Callable[[Row, int], Shown],
    number: int,
    size: int,
) -> ListPage[Shown]:
    """`rows` is the whole list, best first, and `show` takes a row and its rank.

    Equal figures share a rank, and the next skips: 1, 1, 3. A number out of range gives the nearest page.
    """
    if not counts:
        return ListPage([], 1, 1, 0)
    floors = sorted(counts, reverse=True)
    ends = list(accumulate(counts[floor] for floor in floors))
    last_number = ceil(ends[-1] / size)
    number = min(max(number, 1), last_number)
    start = (number - 1) * size
    first_band = bisect_right(ends, start)
    above = ends[first_band] - counts[floors[first_band]]
    rest = rows.filter(**{f"{histogram.figure}__lt": histogram.band_of(floors[first_band]).stop})
    # The offset is walked in the index alone; only the page's own rows are fetched and joined.
    on_page = rest.values("player")[start - above : start - above + size]
    lines: list[Shown] = []
    previous = None
    for position, row in enumerate(rest.filter(player__in=on_page).select_related("player"), start + 1):
        figure = getattr(row, histogram.figure)
        if previous is None:
            rank = above + rest.filter(**{f"{histogram.figure}__gt": figure}).count() + 1
        elif figure != previous:
            rank = position
        lines.append(show(row, rank))
        previous = figure
    return ListPage(lines, number, last_number, ends[-1])
