"""Reading the boards. Each function makes a fixed number of queries, however many players there are."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from operator import or_

from django.db.models import Count, Q, QuerySet, Subquery, Sum

from accounts.models import Player
from leaderboards.histogram import PROFITS
from leaderboards.models import Pool, Total, held_back
from leaderboards.models.boards import CHAMPION_LOTS, MAY_BE_CHAMPION
from leaderboards.pages import PAGE_SIZE, ListPage, read_page
from leaderboards.periods import CAREER, Period


@dataclass(frozen=True)
class BoardLine:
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
    # Only `monthly_finishes` sets this.
    is_champion: bool = False

    @property
    def may_be_champion(self) -> bool:
        return self.profit > 0 and self.played >= CHAMPION_LOTS

    @property
    def profit_per_lot(self) -> int:
        return round(Fraction(self.profit, self.played))


def board_page(pool: str, period: Period, number: int = 1, size: int = PAGE_SIZE) -> ListPage[BoardLine]:
    return read_page(PROFITS, _board(pool, period.key), PROFITS.counts(pool, period), _line, number, size)


def player_line(player: Player, pool: str, period: Period) -> BoardLine | None:
    """A player's rank and totals on one board, or None if they have no lot on it."""
    return next(iter(lines_of([player], pool, period)), None)


def lines_of(players: Iterable[Player], pool: str, period: Period) -> list[BoardLine]:
    return _ranked(Total.objects.filter(player__in=players, pool=pool, period=period.key).order_by("-profit"))


def monthly_finishes(player: Player) -> list[BoardLine]:
    """A player's line in every month and pool they played, latest first. The present month is included."""
    lines = _ranked(Total.objects.filter(player=player, period__gt=CAREER.key).order_by("-period", "-pool"))
    hopeful = [(line.pool, line.period) for line in lines if line.period.is_over and line.may_be_champion]
    won = set(_champions(hopeful).filter(player=player).values_list("pool", "period"))
    return [replace(line, is_champion=(line.pool, line.period.key) in won) for line in lines]


def page_of(line: BoardLine, size: int = PAGE_SIZE) -> int:
    """The number of the page that shows a line. A tie may run on past the page where its rank starts."""
    tied_above = _board(line.pool, line.period.key).filter(profit=line.profit, player__lt=line.player).count()
    return (line.rank - 1 + tied_above) // size + 1


def past_months(pool: str) -> list[Period]:
    """The finished months that had players, latest first."""
    past = PROFITS.bands().filter(pool=pool, players__gt=0, period__range=(1, Period.this_month().key - 1))
    return [Period(key) for key in past.order_by("-period").values_list("period", flat=True).distinct()]


def champions(pool: str, months: Iterable[Period]) -> dict[Period, list[Total]]:
    """The champions of those of these months that have any, latest first. Equal totals share the title."""
    totals = _champions((pool, month) for month in months).order_by("-period", "player")
    winners: dict[Period, list[Total]] = {}
    for total in totals.prefetch_related("player"):
        winners.setdefault(Period(total.period), []).append(total)
    return winners


def has_contender(pool: str, month: Period) -> bool:
    """A month that has one but no champion is waiting for staff to clear them."""
    return Total.objects.filter(MAY_BE_CHAMPION, pool=pool, period=month.key).exists()


def nearest_with_players(pool: str, period: Period) -> tuple[Pool, Period] | None:
    """Where to send someone who is looking at an empty board."""
    others = [other for other in Pool if other != pool]
    candidates = [(Pool(pool), Period.this_month()), (Pool(pool), CAREER)]
    candidates += [(other, when) for when in (period, CAREER) for other in others]
    return next(((where, when) for where, when in candidates if _board(where, when.key).exists()), None)


def _board(pool: str, period: int) -> QuerySet[Total]:
    return Total.objects.filter(pool=pool, period=period, listed=True).order_by("-profit", "player")


def _champions(boards: Iterable[tuple[str, Period]]) -> QuerySet[Total]:
    """On each board, the first who made a profit over at least ten lots.

    While the boosting report holds them back, the title waits. It passes to nobody, who might then lose it.
    """
    hopeful = Total.objects.filter(MAY_BE_CHAMPION)
    firsts = Q(pk__in=[])
    for pool, month in boards:
        board = Q(pool=pool, period=month.key)
        firsts |= board & Q(profit=Subquery(hopeful.filter(board).order_by("-profit").values("profit")[:1]))
    return hopeful.filter(firsts).exclude(player__in=held_back())


def _ranked(queryset: QuerySet[Total]) -> list[BoardLine]:
    totals = {f"above_{total.pk}": total for total in queryset.filter(played__gt=0).select_related("player")}
    if not totals:
        return []
    higher_bands, same_band = {}, {}
    for name, total in totals.items():
        board, ceiling = Q(pool=total.pool, period=total.period), PROFITS.band_of(total.profit).stop
        higher_bands[name] = board & Q(floor__gte=ceiling)
        same_band[name] = board & Q(listed=True, profit__gt=total.profit, profit__lt=ceiling)
    far = (
        PROFITS.bands()
        .filter(reduce(or_, higher_bands.values()))
        .aggregate(**{name: Sum("players", filter=where, default=0) for name, where in higher_bands.items()})
    )
    near = Total.objects.filter(reduce(or_, same_band.values())).aggregate(
        **{name: Count("profit", filter=where) for name, where in same_band.items()}
    )
    return [_line(total, far[name] + near[name] + 1) for name, total in totals.items()]


def _line(total: Total, rank: int) -> BoardLine:
    pool, period = Pool(total.pool), Period(total.period)
    return BoardLine(rank, total.player, pool, period, total.profit, total.played, total.won, total.listed)
