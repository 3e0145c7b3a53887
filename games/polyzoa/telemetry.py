"""How many tables end each day, and how the house fares at them."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Avg, Count, DateField, Q
from django.db.models.functions import Cast

from games.charts.lines import Line, LineChart, line_chart
from games.charts.scale import NOT_NEGATIVE
from games.polyzoa.models import Table
from games.rooms.game import game_named
from games.rules.money import tokens
from games.staff.telemetry import day_labels, midnights

GAMES = ("books", "tickets")
TABLES_CHARTED = 40


@dataclass(frozen=True, slots=True)
class House:
    """One game's ended tables. `result` and `expected` are means, in tokens a table."""

    title: str
    tables: int
    voided: int
    result: float
    expected: float
    chart: LineChart

    @property
    def void_percent(self) -> float:
        return 100 * self.voided / self.tables


def tables_per_day(now: datetime) -> LineChart:
    days = midnights(now)
    ended = Table.objects.filter(ended_at__gte=days[0]).annotate(day=Cast("ended_at", DateField()))
    counts: dict[tuple[str, date], int] = {
        (game, day): count for game, day, count in ended.values_list("game", "day").annotate(Count("pk"))
    }
    lines = [
        Line(game.title(), [counts.get((game, day.date()), 0) for day in days], color)
        for color, game in enumerate(GAMES)
    ]
    return line_chart(
        f"Tables per day: {sum(counts.values()):,} in all",
        day_labels(days),
        lines,
        "{:,.0f}".format,
        bounds=NOT_NEGATIVE,
    )


def house(game: str, now: datetime) -> House:
    ended = Table.objects.filter(game=game, ended_at__gte=midnights(now)[0])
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
