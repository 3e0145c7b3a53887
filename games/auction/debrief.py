"""The winner's curse, as a group's host shows it to the class."""

from collections.abc import Sequence
from typing import Any

from games.auction.exports import BidRow
from games.groups.debrief import Debrief, Share, debriefs, scatter, shares
from games.rules.money import dollars

# One wild bid shouldn't squash every other dot into a corner, so it is pinned to the chart's edge.
HIGHEST_BID_SHOWN = 1.6


def figures(bids: Sequence[BidRow]) -> dict[str, Any] | None:
    wins = [row for row in bids if row.won and not row.is_bot]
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
        "won_by_bots": sum(row.won and row.is_bot for row in bids),
        "mean_profit": round(100 * sum(row.profit for row in wins) / len(wins)),
        "scatter": scatter(dots, money),
        "by_round": shares(wins, lambda row: row.round, "Round {}", cursed),
        "by_size": shares(wins, lambda row: row.table_size, "{} players", cursed),
    }


debriefs.register("auction", Debrief("auction/debrief.html", figures))
