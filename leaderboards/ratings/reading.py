"""Reading ratings. Each function makes a fixed number of queries, however many players there are."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from math import ceil
from operator import neg
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Mod
from django.utils import timezone

from accounts.models import Player
from games.rooms.statements import fetch_instances, placeholders
from games.rules.rating import FIRST_RATING
from games.rules.room import RatingView
from leaderboards.boards import PAGE_SIZE
from leaderboards.history import MOST_POINTS
from leaderboards.models import Rating, RatingStep
from leaderboards.ratings import counts

UNRATED = RatingView(round(FIRST_RATING), provisional=True)


@dataclass(frozen=True)
class Line:
    """A player's rating now. `rank` is None for a player who is provisional, or has been away too long."""

    rank: int | None
    player: Player
    points: int
    deviation: int
    provisional: bool
    lots: int


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    number: int
    last_number: int
    players: int


class RatingList:
    """One pool's established, recently active players, at one moment."""

    def __init__(self, pool: str, now: datetime) -> None:
        self._now = now
        self._pool = Rating.objects.filter(pool=pool).order_by("-points", "player")
        self._listed = self._pool.filter(listed_until__gt=now)
        by_points = counts.by_points(pool, now)
        self._points = list(by_points)
        # How many players stand above each of those ratings, and lastly how many there are in all.
        self._starts = [0, *accumulate(by_points.values())]

    def page(self, number: int = 1) -> Page:
        """A number out of range gives the nearest page."""
        if not (players := self._starts[-1]):
            return Page([], 1, 1, 0)
        last_number = ceil(players / PAGE_SIZE)
        number = min(max(number, 1), last_number)
        start = (number - 1) * PAGE_SIZE
        first = bisect_right(self._starts, start) - 1
        skip = start - self._starts[first]
        rows = self._listed.filter(points__lte=self._points[first]).values("player")[skip : skip + PAGE_SIZE]
        return Page(self._lines(self._pool.filter(player__in=rows)), number, last_number, players)

    def lines_of(self, players: Iterable[Player]) -> list[Line]:
        """The lines of those players who have a rating in this pool, listed or not."""
        return self._lines(self._pool.filter(player__in=players, lots__gt=0))

    def page_of(self, line: Line) -> int:
        tied_above = self._listed.filter(points=line.points, player__lt=line.player).count()
        return (self._above(line.points) + tied_above) // PAGE_SIZE + 1

    def _lines(self, ratings: QuerySet[Rating]) -> list[Line]:
        lines = []
        for row in ratings.select_related("player"):
            is_listed = row.listed_until is not None and row.listed_until > self._now
            lines.append(line_of(row, self._now, self._above(row.points) + 1 if is_listed else None))
        return lines

    def _above(self, points: int) -> int:
        return self._starts[bisect_left(self._points, -points, key=neg)]


def line_of(row: Rating, now: datetime, rank: int | None = None) -> Line:
    rating = row.as_of(now)
    return Line(rank, row.player, row.points, round(rating.deviation), rating.is_provisional, row.lots)


def beside_names(player_ids: Collection[int], revealed: UUID | None = None) -> dict[int, RatingView]:
    """Each player's rating as a room shows it, with its change if the lot `revealed` has moved it."""
    now, shown = timezone.now(), dict.fromkeys(player_ids, UNRATED)
    clause = f"WHERE player_id IN ({placeholders(shown)})"
    for row in fetch_instances(Rating, clause, *shown) if shown else ():
        change = row.last_change if row.last_game_id == revealed else None
        shown[row.player_id] = RatingView(row.points, row.as_of(now).is_provisional, change)
    return shown


def history(rating: Rating) -> list[RatingStep]:
    """The steps that moved a rating, thinned evenly for a chart. The last one is always there."""
    steps = RatingStep.objects.filter(player=rating.player_id, change__isnull=False)
    thinned = steps.alias(rest=Mod("lots", ceil(rating.lots / MOST_POINTS) or 1))
    return list(thinned.filter(Q(rest=0) | Q(lots=rating.lots)).order_by("at", "number"))
