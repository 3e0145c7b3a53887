"""How near a group traded to fair value, and how often it bought good tickets."""

from collections.abc import Container, Sequence
from typing import Any

from games.charts.lines import Line, line_chart
from games.charts.scale import PERCENTAGE
from games.charts.scatter import scatter
from games.groups.comparison import Measure
from games.groups.debrief import Debrief, Share, debriefs, shares
from games.polyzoa.exports import OrderRow, TicketRow
from games.rules.books.house import PAYOUT


def books(orders: Sequence[OrderRow], same_lot_rounds: Container[int]) -> dict[str, Any] | None:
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
        "scatter": scatter(list(trades.values()), "{:g}".format),
    }


def tickets(rows: Sequence[TicketRow], same_lot_rounds: Container[int]) -> dict[str, Any] | None:
    bought = [row for row in rows if not row.is_sage]
    if not bought:
        return None

    def good(row: TicketRow) -> bool:
        return row.grade == "good"

    by_window = shares(bought, lambda row: row.window, "{}", good)
    return {
        "good": Share("", sum(map(good, bought)), len(bought)),
        "by_round": shares(bought, lambda row: row.round, "Round {}", good),
        "chart": line_chart(
            "The share of tickets that were good, card by card",
            labels=[f"Card {share.label}" for share in by_window],
            lines=[Line("Good tickets", [share.percent for share in by_window])],
            say="{:g}%".format,
            bounds=PERCENTAGE,
        ),
    }


def distance_from_fair(order: OrderRow) -> float | None:
    price = order.yes_clearing_price
    return abs(price - order.yes_fair_value) if order.filled and price is not None else None


BOOKS_MEASURES = (
    Measure(
        "Tokens from fair value, on filled orders",
        distance_from_fair,
        unit="",
        signed=False,
        bounds=(0, PAYOUT),
    ),
    Measure(
        "The share of each order that was filled",
        lambda order: 100 * order.filled / order.quantity,
        signed=False,
        bounds=PERCENTAGE,
    ),
)
debriefs.register("books", Debrief("books/debrief.html", books, BOOKS_MEASURES))
debriefs.register("tickets", Debrief("tickets/debrief.html", tickets))
