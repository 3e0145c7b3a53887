"""Honest ways to play that the built-in bots don't cover, and the lots that every simulation shares."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from games.bots.auction import Strategy, novice, steady
from games.bots.samples import sample_quotes
from games.offline.built_in import AUCTION
from games.offline.match import Match
from games.rules.auction.bidding import LAST_STREET, Auction, PlaceBid
from games.rules.auction.game import deal_lot
from games.rules.auction.view import AuctionView
from games.rules.game import DealtGame

PASSES = 0.2


def _whim(view: AuctionView) -> Random:
    return Random(f"{view.id}:{view.seat}:{view.street}")


def _timid(strategy: Strategy, share: float) -> Strategy:
    def play(view: AuctionView) -> list[PlaceBid]:
        whim = _whim(view)
        if whim.random() < PASSES:
            return []
        return [PlaceBid(round(strategy(view)[0].amount * share * whim.uniform(0.9, 1.1)))]

    return play


def bottom_feeder(view: AuctionView) -> list[PlaceBid]:
    """Hasn't learned to read the cards, and stays near the one figure that looks safe."""
    whim = _whim(view)
    return [] if whim.random() < PASSES else [PlaceBid(round(view.low * whim.uniform(0.95, 1.4)))]


def reckless(view: AuctionView) -> list[PlaceBid]:
    """Bids around the middle of the range, whatever the cards."""
    return [PlaceBid(round((view.low + view.high) / 2 * _whim(view).uniform(0.8, 1.25)))]


def passer(view: AuctionView) -> list[PlaceBid]:
    return []


def gambler(view: AuctionView) -> list[PlaceBid]:
    """Steady, but on a third of the lots it bids enough to win before the River, with less to go on."""
    bid = steady(view)[0].amount
    plunges = view.street < LAST_STREET and Random(view.id).random() < 1 / 3
    return [PlaceBid(round(bid * 1.55) if plunges else bid)]


# Each passes one street in five.
TIMID: dict[str, Strategy] = {
    "cautious": _timid(steady, 0.85),
    "timid": _timid(novice, 0.8),
    "very timid": _timid(steady, 0.7),
    "bottom feeder": bottom_feeder,
}


@cache
def lot_number(number: int) -> Auction:
    """Making a lot costs more than playing it, so each is made once."""
    return deal_lot(sample_quotes(), 2, Random(number))


def play(number: int, strategies: Sequence[Strategy]) -> Auction:
    lot = replace(lot_number(number), seats=len(strategies))
    return Match(AUCTION, DealtGame(lot), strict=True).play_out(strategies).state
