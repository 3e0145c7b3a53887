"""Reading ratings. Each function makes a fixed number of queries, however many players there are."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from math import ceil
from uuid import UUID

from django.db.models import Q
from django.db.models.functions import Mod
from django.utils import timezone

from accounts.models import Player
from games.rooms import sql
from games.rules.rating import FIRST_RATING
from games.rules.room import RatingView
from leaderboards.histogram import RATINGS
from leaderboards.history import MOST_POINTS
from leaderboards.models import Rating, RatingStep, held_back
from leaderboards.pages import PAGE_SIZE, ListPage, read_page

UNRATED = RatingView(round(FIRST_RATING), provisional=True)
_RATINGS = sql.Table(Rating)


@dataclass(frozen=True)
class RatingLine:
    """A player's rating now. `rank` is None for a player who is provisional, held back or long away."""

    rank: int | None
    player: Player
    points: int
    deviation: int
    provisional: bool
    lots: int


class RatingList:
    """One pool's established, recently active players, at one moment."""

    def __init__(self, pool: str, now: datetime) -> None:
        self._now = now
        self._pool = Rating.objects.filter(pool=pool).order_by("-points", "player")
        # The histogram still counts those who are held back, and those who lapsed since the job last looked.
        counted = Rating.objects.filter(pool=pool).exclude(listed_until=None).values_list("player", "points")
        self._left_out = dict(
            counted.filter(listed_until__lte=now).union(counted.filter(player__in=held_back()))
        )
        self._listed = self._pool.filter(listed_until__gt=now).exclude(player__in=held_back())
        self._counts = RATINGS.counts(pool) - Counter(self._left_out.values())

    def page(self, number: int = 1) -> ListPage[RatingLine]:
        return read_page(
            RATINGS,
            self._listed,
            self._counts,
            lambda row, rank: line_of(row, self._now, rank),
            number,
            PAGE_SIZE,
        )

    def lines_of(self, players: Iterable[Player]) -> list[RatingLine]:
        """The lines of those players who have a rating in this pool, listed or not."""
        lines = []
        for row in self._pool.filter(player__in=players, lots__gt=0).select_related("player"):
            is_listed = row.listed and row.player_id not in self._left_out
            lines.append(line_of(row, self._now, self._above(row.points) + 1 if is_listed else None))
        return lines

    def page_of(self, line: RatingLine) -> int:
        tied_above = self._listed.filter(points=line.points, player__lt=line.player).count()
        return (self._above(line.points) + tied_above) // PAGE_SIZE + 1

    def _above(self, points: int) -> int:
        return sum(players for each, players in self._counts.items() if each > points)


def line_of(row: Rating, now: datetime, rank: int | None = None) -> RatingLine:
    rating = row.as_of(now)
    return RatingLine(rank, row.player, row.points, round(rating.deviation), rating.is_provisional, row.lots)


def beside_names(player_ids: Collection[int], revealed: UUID | None = None) -> dict[int, RatingView]:
    """Each player's rating as a room shows it, with its change if the lot `revealed` has moved it."""
    now, shown = timezone.now(), dict.fromkeys(player_ids, UNRATED)
    among, parameters = sql.among(shown)
    for row in _RATINGS.select(f"WHERE player_id {among}", parameters):
        change = row.last_change if row.last_game_id == revealed else None
        shown[row.player_id] = RatingView(row.points, row.as_of(now).is_provisional, change)
    return shown


def after_lot(player_ids: Collection[int], lot_id: UUID) -> dict[int, RatingView]:
    """As `beside_names`, for a reveal that is watched when later lots may have moved the ratings again."""
    return beside_names(player_ids) | {
        step.player_id: RatingView(round(step.value), step.as_of(step.at).is_provisional, step.change)
        for step in RatingStep.objects.filter(game=lot_id)
    }


def history(rating: Rating) -> list[RatingStep]:
    """The steps that moved a rating, thinned evenly for a chart. The last one is always there."""
    steps = RatingStep.objects.filter(player=rating.player_id, change__isnull=False)
    thinned = steps.alias(rest=Mod("lots", ceil(rating.lots / MOST_POINTS) or 1))
    return list(thinned.filter(Q(rest=0) | Q(lots=rating.lots)).order_by("at", "number"))
