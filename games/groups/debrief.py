"""The host's charts, drawn from the same rows as the downloads."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from games.groups.results import BidRow, OrderRow, TicketRow
from games.rooms.web import charts
from games.rules.money import dollars

Item = TypeVar("Item")

# One wild bid shouldn't squash every other dot into a corner, so it is pinned to the chart's edge.
HIGHEST_BID_SHOWN = 1.6


@dataclass(frozen=True, slots=True)
class Share:
    label: str
    hits: int
    total: int

    @property
    def percent(self) -> int:
        return round(100 * self.hits / self.total)


@dataclass(frozen=True, slots=True)
class Dot:
    x: str
    y: str
    is_above: bool
    text: str


@dataclass(frozen=True, slots=True)
class Scatter:
    """Both axes share one scale, so the diagonal is where the two figures are equal."""

    dots: list[Dot]
    ticks: list[charts.Point]


def auction(bids: Sequence[BidRow]) -> dict[str, Any] | None:
    wins = [row for row in bids if row.won]
    if not wins:
        return None
    highest = float(max(row.true_value for row in wins)) * HIGHEST_BID_SHOWN

    def cursed(row: BidRow) -> bool:
        return row.profit < 0

    def money(amount: Any) -> str:
        return dollars(round(amount * 100))

    dots = [
        (
            float(row.true_value),
            min(float(row.bid or 0), highest),
            f"{row.player} paid {money(row.bid)} for {money(row.true_value)}",
        )
        for row in wins
    ]
    return {
        "cursed": Share("", sum(map(cursed, wins)), len(wins)),
        "mean_profit": round(100 * sum(row.profit for row in wins) / len(wins)),
        "scatter": _scatter(dots, money),
        "by_round": _shares(wins, lambda row: row.round, "Round {}", cursed),
        "by_size": _shares(wins, lambda row: row.table_size, "{} players", cursed),
    }


def books(orders: Sequence[OrderRow]) -> dict[str, Any] | None:
    trades = {
        (row.record_id, row.window, row.book): (
            row.yes_fair_value,
            float(row.yes_clearing_price),
            f"{row.book}, card {row.window}: cleared at {row.yes_clearing_price}",
        )
        for row in orders
        if row.yes_clearing_price is not None
    }
    if not trades:
        return None
    return {
        "trades": len(trades),
        "mean_gap": sum(abs(price - fair) for fair, price, _ in trades.values()) / len(trades),
        "scatter": _scatter(list(trades.values()), "{:g}".format),
    }


def tickets(rows: Sequence[TicketRow]) -> dict[str, Any] | None:
    bought = [row for row in rows if not row.is_sage]
    if not bought:
        return None

    def good(row: TicketRow) -> bool:
        return row.grade == "good"

    by_window = _shares(bought, lambda row: row.window, "{}", good)
    return {
        "good": Share("", sum(map(good, bought)), len(bought)),
        "by_round": _shares(bought, lambda row: row.round, "Round {}", good),
        "chart": charts.line_chart(
            "The share of tickets that were good, card by card",
            labels=[f"Card {share.label}" for share in by_window],
            lines=[charts.Line("Good tickets", [share.percent for share in by_window])],
            say="{:g}%".format,
        ),
    }


def _shares(
    rows: Iterable[Item], key: Callable[[Item], int], label: str, is_hit: Callable[[Item], bool]
) -> list[Share]:
    outcomes = defaultdict(list)
    for row in rows:
        outcomes[key(row)].append(is_hit(row))
    return [Share(label.format(each), sum(hits), len(hits)) for each, hits in sorted(outcomes.items())]


def _scatter(points: Sequence[tuple[float, float, str]], say: Callable[[float], str]) -> Scatter:
    steps = charts.round_steps(0, max(max(x, y) for x, y, _ in points))

    def across(value: float) -> str:
        return f"{100 * value / steps[-1]:.1f}%"

    def up(value: float) -> str:
        return across(steps[-1] - value)

    return Scatter(
        dots=[Dot(across(x), up(y), y > x, text) for x, y, text in points],
        ticks=[charts.Point(across(step), up(step), say(step)) for step in steps],
    )
