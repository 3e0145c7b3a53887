"""The site's vital signs. Each query reads open rooms or a range of an index, never the whole history."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Avg, Count, DateField, Q
from django.db.models.functions import Cast

from accounts.models import Player
from games.auction.models import Lot
from games.polyzoa.models import Table
from games.rooms import health
from games.rooms.clock import due_by
from games.rooms.game import all_games, game_named
from games.rooms.lifecycle import SEEN_LATELY
from games.rooms.models import Room, Seat, Stage
from games.rooms.web.charts import Chart, Line, line_chart
from games.rules.money import tokens

DAYS = 30
TABLES_CHARTED = 40
POLYZOA_GAMES = ("books", "tickets")
LATE = timedelta(seconds=2)
_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class GameNow:
    title: str
    playing: int
    waiting: int
    people: int
    agents: int


@dataclass(frozen=True, slots=True)
class ClockNow:
    is_alive: bool
    seconds_late: float
    late_rooms: int

    @property
    def is_well(self) -> bool:
        return self.is_alive and not self.late_rooms


@dataclass(frozen=True, slots=True)
class House:
    """One game's ended tables. `result` and `expected` are means, in tokens a table."""

    title: str
    tables: int
    voided: int
    result: float
    expected: float
    chart: Chart

    @property
    def void_percent(self) -> float:
        return 100 * self.voided / self.tables


def games_now(now: datetime) -> list[GameNow]:
    """Someone in a waiting room counts only while they have it open."""
    in_use = Room.objects.exclude(stage=Stage.ENDED)
    under_way = ~Q(room__stage=Stage.WAITING)
    present = Seat.objects.filter(
        under_way | Q(player__seen_at__gt=now - SEEN_LATELY), seated=True, room__in=in_use
    ).exclude(player__kind=Player.Kind.BOT)
    seats = set(present.values_list("room__game", "player__kind", "player", "room", "room__stage"))
    players = Counter((game, kind) for game, kind, _ in {seat[:3] for seat in seats})
    waiting = Counter(game for game, _ in {(s[0], s[3]) for s in seats if s[4] == Stage.WAITING})
    playing = dict(in_use.exclude(stage=Stage.WAITING).values_list("game").annotate(Count("pk")))
    return [
        GameNow(
            game.title,
            playing=playing.get(game.key, 0),
            waiting=waiting[game.key],
            people=players[game.key, Player.Kind.PERSON],
            agents=players[game.key, Player.Kind.AGENT],
        )
        for game in all_games()
    ]


def clock_now(now: datetime) -> ClockNow:
    lateness = health.clock_lateness().total_seconds()
    return ClockNow(health.clock_is_alive(), lateness, due_by(now - LATE).count())


def lots_per_day(now: datetime) -> Chart:
    days = _midnights(now)
    # Counting each day's stretch of the index is much quicker than grouping rows by their date.
    counts = [Lot.objects.filter(revealed_at__gte=day, revealed_at__lt=day + _DAY).count() for day in days]
    return line_chart(f"Lots per day: {sum(counts):,} in all", _labels(days), [Line("Lots", counts)], _count)


def tables_per_day(now: datetime) -> Chart:
    days = _midnights(now)
    ended = Table.objects.filter(ended_at__gte=days[0]).annotate(day=Cast("ended_at", DateField()))
    counts: dict[tuple[str, date], int] = {
        (game, day): count for game, day, count in ended.values_list("game", "day").annotate(Count("pk"))
    }
    lines = [
        Line(game.title(), [counts.get((game, day.date()), 0) for day in days], color)
        for color, game in enumerate(POLYZOA_GAMES)
    ]
    return line_chart(f"Tables per day: {sum(counts.values()):,} in all", _labels(days), lines, _count)


def house(game: str, now: datetime) -> House:
    ended = Table.objects.filter(game=game, ended_at__gte=_midnights(now)[0])
    figures = ended.aggregate(
        tables=Count("pk"),
        voided=Count("pk", filter=Q(phase=Table.Phase.VOID)),
        result=Avg("house_result", default=0.0),
        expected=Avg("house_expected", default=0.0),
    )
    latest = list(
        ended.order_by("-ended_at").only("ended_at", "house_result", "house_expected")[:TABLES_CHARTED]
    )
    latest.reverse()
    lines = [
        Line("Result", [table.house_result or 0 for table in latest], 0),
        Line("Expected", [table.house_expected or 0 for table in latest], 1),
    ]
    title = game_named(game).title
    labels = [str(number) for number in range(1, len(latest) + 1)]
    chart = line_chart(f"{title}: the house's result at each of the latest tables", labels, lines, tokens)
    return House(title, chart=chart, **figures)


def _midnights(now: datetime) -> list[datetime]:
    today = datetime.combine(now.date(), time(), now.tzinfo)
    return [today - ago * _DAY for ago in reversed(range(DAYS))]


def _labels(days: list[datetime]) -> list[str]:
    return [f"{day.day} {day:%b}" for day in days]


def _count(value: float) -> str:
    """A grid line between two whole numbers goes unlabelled."""
    return "" if value % 1 else f"{value:,.0f}"
