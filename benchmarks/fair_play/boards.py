"""What the boards' rules take from a ring, and from honest players."""

from statistics import fmean

from benchmarks.fair_play.players import play
from games.bots.auction import Strategy
from games.rules import counting
from games.rules.auction import scores
from games.rules.auction.bidding import Auction
from games.rules.auction.scores import result_of
from games.rules.counting import Counted


def one_day(table: list[Strategy], lots: range) -> list[tuple[Auction, Counted]]:
    """Each lot, with what it counted for its winner, when one table plays them all in one day."""
    uncontested = [0] * len(table)
    day = []
    for played, number in enumerate(lots, start=1):
        auction = play(number, table)
        result, contested = result_of(auction), scores.is_contested(auction)
        counted = Counted(0)
        if result.winner is not None:
            counted = counting.count(
                result.profit,
                scores.floored_profit(auction),
                contested=contested,
                lots_today=played,
                uncontested_today=uncontested[result.winner],
            )
            uncontested[result.winner] += result.profit > 0 and not contested and not counted.is_excluded
        day.append((auction, counted))
    return day


def gain_per_lot(table: list[Strategy], lots: int) -> tuple[float, float, float]:
    """The whole table's mean gain in cents: its profit, after the floor, and after every rule."""
    day = one_day(table, range(lots))
    return (
        fmean(result_of(auction).profit for auction, _ in day),
        fmean(scores.floored_profit(auction) for auction, _ in day),
        fmean(counted.amount for _, counted in day),
    )


def share_trimmed(table: list[Strategy], lots: int) -> float:
    """The share of wins from which the floor took anything."""
    played = [play(number, table) for number in range(lots)]
    won = [auction for auction in played if result_of(auction).winner is not None]
    return fmean(scores.floored_profit(auction) != result_of(auction).profit for auction in won)
