"""How often the boosting report flags a table."""

from itertools import combinations
from statistics import fmean

from benchmarks.fair_play.players import play
from games.bots.auction import Strategy
from games.rules.auction.conduct import conduct_of
from games.rules.collusion import Evidence


def is_flagged(table: list[Strategy], lots: range) -> bool:
    """Whether the report would list any pair of these seats at any time during these lots."""
    evidence = {pair: Evidence() for pair in combinations(range(len(table)), 2)}
    for number in lots:
        auction = play(number, table)
        conduct = [conduct_of(auction, seat) for seat in range(len(table))]
        for (first, second), before in evidence.items():
            evidence[first, second] = before.after([conduct[first], conduct[second]])
            if evidence[first, second].sign:
                return True
    return False


def share_flagged(table: list[Strategy], trials: int, lots: int = 30) -> float:
    return fmean(is_flagged(table, range(trial * lots, (trial + 1) * lots)) for trial in range(trials))
