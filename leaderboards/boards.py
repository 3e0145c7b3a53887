"""Reading the boards. Each function makes a fixed number of queries, however many players there are."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from django.db.models import F, Func, IntegerField, Min, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from leaderboards.models import Pool, Total
from leaderboards.periods import CAREER, Period

PAGE_SIZE = 50
MONTHS_OF_CHAMPIONS = 12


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
    board = _board(pool, period.key)
    players = board.count()
    last_number = max(1, -(-players // size))
    number = min(max(number, 1), last_number)
    start = (number - 1) * size
    # The offset is walked in the index alone; only the page's own rows are fetched and joined.
    on_page = board.values("player")[start : start + size]
    totals = list(board.filter(player__in=on_page).select_related("player"))
    lines: list[Line] = []
    for position, total in enumerate(totals, start + 1):
        if not lines:
            rank = board.filter(profit__gt=total.profit).count() + 1
        elif total.profit != lines[-1].profit:
            rank = position
        lines.append(_line(total, rank))
    return Page(lines, number, last_number, players)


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


def champions(pool: str, months: Iterable[Period] | None = None) -> dict[Period, list[Line]]:
    """Who came first in each finished month that had players, latest first. By default, in the last year."""
    if months is None:
        months = (Period.this_month().shifted(-back) for back in range(1, MONTHS_OF_CHAMPIONS + 1))
    on_top = Q(pk__in=[])
    for month in months:
        if month.is_over:
            on_top |= Q(period=month.key, profit=Subquery(_board(pool, month.key).values("profit")[:1]))
    totals = Total.objects.filter(on_top, pool=pool, listed=True).select_related("player")
    lines = (_line(total, 1) for total in totals.order_by("-period", "player"))
    return {month: list(tied) for month, tied in groupby(lines, lambda line: line.period)}


def first_month(pool: str) -> Period | None:
    key = Total.objects.filter(pool=pool, listed=True, period__gt=CAREER.key).aggregate(key=Min("period"))[
        "key"
    ]
    return Period(key) if key else None


def nearest_with_players(pool: str, period: Period) -> tuple[Pool, Period] | None:
    """Where to send someone who is looking at an empty board."""
    others = [other for other in Pool if other != pool]
    candidates = [(Pool(pool), Period.this_month()), (Pool(pool), CAREER)]
    candidates += [(other, when) for when in (period, CAREER) for other in others]
    return next(((where, when) for where, when in candidates if _board(where, when.key).exists()), None)


def _board(pool: str | OuterRef, period: int | OuterRef) -> QuerySet[Total]:
    return Total.objects.filter(pool=pool, period=period, listed=True).order_by("-profit", "player")


def _ranked(totals: QuerySet[Total]) -> list[Line]:
    better = _board(OuterRef("pool"), OuterRef("period")).filter(profit__gt=OuterRef("profit")).order_by()
    count = better.values(count=Func(F("profit"), function="COUNT", output_field=IntegerField()))
    ranked = totals.filter(played__gt=0).select_related("player").annotate(above=Subquery(count))
    return [_line(total, total.above + 1) for total in ranked]


def _line(total: Total, rank: int) -> Line:
    pool, period = Pool(total.pool), Period(total.period)
    return Line(rank, total.player, pool, period, total.profit, total.played, total.won, total.listed)
