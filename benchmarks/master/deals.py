"""Real lots from the sample markets, played by the real rules."""

import os
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import django

from games.bots.auction import Strategy
from games.offline.built_in import AUCTION
from games.offline.match import Match
from games.rules.auction.bidding import MAX_SEATS, MIN_SEATS, Auction
from games.rules.auction.game import deal_lot
from games.rules.game import DealtGame
from games.rules.intervals import interval_of

SIZES = range(MIN_SEATS, MAX_SEATS + 1)


def deal_lots(count: int, seed: str) -> list[Auction]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from games.bots.samples import sample_quotes

    catalogue, rng = sample_quotes(), Random(seed)
    return [deal_lot(catalogue, MIN_SEATS, rng) for _ in range(count)]


def play(lot: Auction, table: Sequence[Strategy]) -> Auction:
    """The lot, finished. Seat 0 bids first, and so takes any tie."""
    return Match(AUCTION, DealtGame(replace(lot, seats=len(table))), strict=True).play_out(table).state


def profit(auction: Auction, seat: int = 0) -> int:
    assert auction.result
    return auction.result.profit if auction.result.winner == seat else 0


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """The mean, and half of its 95% interval."""
    found = interval_of(samples)
    return found.mean, found.high - found.mean


def in_dollars(cents: Sequence[float]) -> str:
    mean, margin = interval(cents)
    return f"{mean / 100:+.2f} ± {margin / 100:.2f}"
