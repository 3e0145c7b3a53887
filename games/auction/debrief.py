"""The winner's curse, as a group's host shows it to the class.

Lots differ in size, so overpayments and errors are in percent of the middle of each lot's range.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from decimal import Decimal
from statistics import fmean
from typing import Any

from games.auction.exports import BidRow
from games.charts.intervals import IntervalChart, IntervalRow, interval_chart
from games.charts.scatter import scatter
from games.groups.comparison import Measure
from games.groups.debrief import Debrief, Share, debriefs
from games.rules.intervals import Interval, difference, interval_of, unit_means
from games.rules.money import dollars

# One wild bid shouldn't squash every other dot into a corner, so it is pinned to the chart's edge.
HIGHEST_BID_SHOWN = 1.6
# Nor should it decide a class's average.
LARGEST_PERCENT = 100.0

Value = Callable[[BidRow], float | None]


def _above(row: BidRow, amount: Decimal | None, mark: Decimal) -> float | None:
    if amount is None or row.is_bot:
        return None
    return min(200 * float(amount - mark) / float(row.range_low + row.range_high), LARGEST_PERCENT)


def expected_overpayment(row: BidRow) -> float | None:
    return _above(row, row.bid, row.expected_value) if row.won else None


def actual_overpayment(row: BidRow) -> float | None:
    return _above(row, row.bid, row.true_value) if row.won else None


def boldness(row: BidRow) -> float | None:
    return _above(row, row.bid or None, row.coach_estimate)


def estimate_error(row: BidRow) -> float | None:
    return _above(row, row.estimate, row.true_value)


def estimate_distance(row: BidRow) -> float | None:
    error = estimate_error(row)
    return None if error is None else abs(error)


class Bids:
    """A group's rows. Tables that were dealt the same lots share their luck, so there the unit is the lot."""

    def __init__(self, rows: Sequence[BidRow], same_lot_rounds: Container[int]) -> None:
        self.rows, self.same_lot_rounds = rows, same_lot_rounds
        self.wins = [row for row in rows if row.won and not row.is_bot]

    def unit(self, row: BidRow) -> Hashable:
        return row.round, row.lot if row.round in self.same_lot_rounds else row.table

    def observe(self, rows: Iterable[BidRow], value: Value) -> list[float]:
        return unit_means((self.unit(row), found) for row in rows if (found := value(row)) is not None)

    def wins_by(self, key: Callable[[BidRow], int]) -> dict[int, list[BidRow]]:
        found = defaultdict(list)
        for row in self.wins:
            found[key(row)].append(row)
        return dict(sorted(found.items()))

    def overpayment_chart(self, key: Callable[[BidRow], int], label: str) -> IntervalChart:
        entries = []
        for each, wins in self.wins_by(key).items():
            cursed = sum(row.profit < 0 for row in wins)
            heading = f"{label.format(each)}: the winner lost money on {cursed} of {len(wins)}"
            entries += [
                IntervalRow("Expected", interval_of(self.observe(wins, expected_overpayment)), heading),
                IntervalRow("Actual", interval_of(self.observe(wins, actual_overpayment)), is_faint=True),
            ]
        return interval_chart(entries)

    def size_effect(self, value: Value = expected_overpayment) -> tuple[int, int, Interval] | None:
        """The smallest and largest table sizes, and how much more the winners overpaid at the largest."""
        by_size = self.wins_by(lambda row: row.table_size)
        small, large = min(by_size), max(by_size)
        if small == large:
            return None
        return small, large, difference(*(self.observe(by_size[size], value) for size in (small, large)))

    def estimates(self) -> dict[str, Any] | None:
        """On the street that decided each lot, where its winner gave an estimate."""
        winners = {(row.record_id, row.street): row for row in self.wins if row.estimate is not None}
        if not winners:
            return None
        rows = [row for row in self.rows if (row.record_id, row.street) in winners]
        rivals = defaultdict(list)
        for row in rows:
            if not row.won and (error := estimate_error(row)) is not None:
                rivals[row.record_id].append(error)

        def lead(win: BidRow) -> float | None:
            theirs = rivals[win.record_id]
            return (estimate_error(win) or 0) - fmean(theirs) if theirs else None

        everyone = interval_of(self.observe(rows, estimate_error))
        winner = interval_of(self.observe(winners.values(), estimate_error))
        entries = [IntervalRow("Everyone", everyone, is_faint=True), IntervalRow("The winners", winner)]
        leads = self.observe(winners.values(), lead)
        ahead = interval_of(leads) if leads else None
        if ahead:
            entries.append(IntervalRow("Winners less their rivals", ahead))
        return {"everyone": everyone, "winner": winner, "lead": ahead, "chart": interval_chart(entries)}


def figures(rows: Sequence[BidRow], same_lot_rounds: Container[int]) -> dict[str, Any] | None:
    bids = Bids(rows, same_lot_rounds)
    if not (wins := bids.wins):
        return None
    highest = float(max(row.true_value for row in wins)) * HIGHEST_BID_SHOWN

    def money(amount: Any) -> str:
        return dollars(round(amount * 100))

    dots = [
        (
            float(row.true_value),
            float(row.bid or 0),
            f"{row.player} paid {money(row.bid)} for {money(row.true_value)}",
        )
        for row in wins
    ]
    return {
        "cursed": Share("", sum(row.profit < 0 for row in wins), len(wins)),
        "won_by_bots": sum(row.won and row.is_bot for row in rows),
        "mean_profit": round(100 * sum(row.profit for row in wins) / len(wins)),
        "scatter": scatter(dots, money, highest),
        "estimates": bids.estimates(),
        "by_round": bids.overpayment_chart(lambda row: row.round, "Round {}"),
        "by_size": bids.overpayment_chart(lambda row: row.table_size, "Tables of {}"),
        "size_effect": bids.size_effect(),
        "shares_lots": any(row.round in same_lot_rounds for row in wins),
    }


MEASURES = (
    Measure("The winner's expected overpayment", expected_overpayment),
    Measure("Bids, above or below the coach's estimate", boldness),
    Measure("How far estimates were from the true value", estimate_distance, signed=False),
)
debriefs.register("auction", Debrief("auction/debrief.html", figures, MEASURES))
