"""Reading the boards. Each function makes a fixed number of queries, however many players there are."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from operator import or_

from django.db.models import Count, Q, QuerySet, Subquery, Sum

from accounts.models import Player
from leaderboards.bands import band_of
from leaderboards.models import Band, Pool, Total
from leaderboards.periods import CAREER, Period

PAGE_SIZE = 50


@dataclass(frozen=True)
class Line:
    """A player on a board. Equal totals share a rank, and the next rank skips: 1, 1, 3."""

    rank: int
    player: Player
    pool: Pool
    period: Period
    profit: int
    played: int
    won: int
    # False for a guest, whose rank is the one that signing up would give them.
    listed: bool

    @property
    def profit_per_lot(self) -> int:
        return round(Fraction(self.profit, self.played))


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    number: int
    last_number: int
    players: int


def board_page(pool: str, period: Period, number: int = 1, size: int = PAGE_SIZE) -> Page:
    """One page of a board. A number out of range gives the nearest page."""
    bands = Band.objects.filter(pool=pool, period=period.key, players__gt=0).order_by("-floor")
    counts = list(bands.values_list("floor", "players"))
    if not counts:
        return Page([], 1, 1, 0)
    ends = list(accumulate(players for _, players in counts))
    last_number = -(-ends[-1] // size)
    number = min(max(number, 1), last_number)
    start = (number - 1) * size
    first_band = bisect_right(ends, start)
    floor, in_band = counts[first_band]
    above = ends[first_band] - in_band
    board = _board(pool, period.key).filter(profit__lt=band_of(floor).stop)
    # The offset is walked in the index alone; only the page's own rows are fetched and joined.
    on_page = board.values("player")[start - above : start - above + size]
    totals = list(board.filter(player__in=on_page).select_related("player"))
    lines: list[Line] = []
    for position, total in enumerate(totals, start + 1):
        if not lines:
            rank = above + board.filter(profit__gt=total.profit).count() + 1
        elif total.profit != lines[-1].profit:
            rank = position
        lines.append(_line(total, rank))
    return Page(lines, number, last_number, ends[-1])


def player_line(player: Player, pool: str, period: Period) -> Line | None:
    """A player's rank and totals on one board, or None if they have no lot on it."""
    return next(iter(lines_of([player], pool, period)), None)


def lines_of(players: Iterable[Player], pool: str, period: Period) -> list[Line]:
    return _ranked(Total.objects.filter(player__in=players, pool=pool, period=period.key).order_by("-profit"))


def monthly_finishes(player: Player) -> list[Line]:
    """A player's line in every month and pool they played, latest first. The present month is included."""
    return _ranked(Total.objects.filter(player=player, period__gt=CAREER.key).order_by("-period", "-pool"))


def page_of(line: Line, size: int = PAGE_SIZE) -> int:
    """The number of the page that shows a line. A tie may run on past the page where its rank starts."""
    tied_above = _board(line.pool, line.period.key).filter(profit=line.profit, player__lt=line.player).count()
    return (line.rank - 1 + tied_above) // size + 1


def champions(pool: str) -> dict[Period, list[Line]]:
    """Who came first in each finished month that had players, latest first."""
    past = Band.objects.filter(pool=pool, players__gt=0, period__range=(1, Period.this_month().key - 1))
    months = past.values_list("period", flat=True).distinct()
    firsts = (Q(period=key, profit=Subquery(_board(pool, key).values("profit")[:1])) for key in months)
    totals = Total.objects.filter(reduce(or_, firsts, Q(pk__in=[])), pool=pool, listed=True)
    winners: dict[Period, list[Line]] = {}
    for total in totals.order_by("-period", "player").prefetch_related("player"):
        winners.setdefault(Period(total.period), []).append(_line(total, 1))
    return winners


def nearest_with_players(pool: str, period: Period) -> tuple[Pool, Period] | None:
    """Where to send someone who is looking at an empty board."""
    others = [other for other in Pool if other != pool]
    candidates = [(Pool(pool), Period.this_month()), (Pool(pool), CAREER)]
    candidates += [(other, when) for when in (period, CAREER) for other in others]
    return next(((where, when) for where, when in candidates if _board(where, when.key).exists()), None)


def _board(pool: str, period: int) -> QuerySet[Total]:
    return Total.objects.filter(pool=pool, period=period, listed=True).order_by("-profit", "player")


def _ranked(queryset: QuerySet[Total]) -> list[Line]:
    totals = {f"above_{total.pk}": total for total in queryset.filter(played__gt=0).select_related("player")}
    if not totals:
        return []
    higher_bands, same_band = {}, {}
    for name, total in totals.items():
        board, ceiling = Q(pool=total.pool, period=total.period), band_of(total.profit).stop
        higher_bands[name] = board & Q(floor__gte=ceiling)
        same_band[name] = board & Q(listed=True, profit__gt=total.profit, profit__lt=ceiling)
    far = Band.objects.filter(reduce(or_, higher_bands.values())).aggregate(
        **{name: Sum("players", filter=where, default=0) for name, where in higher_bands.items()}
    )
    near = Total.objects.filter(reduce(or_, same_band.values())).aggregate(
        **{name: Count("profit", filter=where) for name, where in same_band.items()}
    )
    return [_line(total, far[name] + near[name] + 1) for name, total in totals.items()]


def _line(total: Total, rank: int) -> Line:
    pool, period = Pool(total.pool), Period(total.period)
    return Line(rank, total.player, pool, period, total.profit, total.played, total.won, total.listed)
