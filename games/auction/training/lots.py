"""Lots for the trainer.

Each is made on the spot from the sample markets, and is stored with no room. So it can't be a lot that is
being played, or will be, or one that staff have curated.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from games.auction.screen import lot_context
from games.bots.auction import sharp, steady
from games.bots.samples import sample_quotes
from games.rules.auction.bidding import STREET_NAMES, Auction, close_street, place_bid
from games.rules.auction.game import deal_lot
from games.rules.auction.view import AuctionView, view
from games.rules.money import Cents, dollars

_catalogue = cache(sample_quotes)


def deal(seats: int, rng: Random) -> Auction:
    return deal_lot(_catalogue(), seats, rng)


def play_until(street: int, seats: int, rng: Random) -> AuctionView:
    """Seat 0's view of a new lot, with bots' bids in every seat on the earlier streets."""
    while True:
        auction = deal(seats, rng)
        # Master's early bids say nothing about its card, so it would leave nothing to read.
        bots = [sharp, *rng.choices((steady, sharp), k=seats - 1)]
        while auction.street < street and not auction.result:
            for seat, bot in enumerate(bots):
                auction = place_bid(auction, seat, bot(view(auction, seat))[0].amount)
            auction = close_street(auction)
        if not auction.result:
            return view(auction, 0)


def names_at(table: AuctionView) -> list[str]:
    """A puzzle names no real player, even one that comes from a real game."""
    rivals = iter(["Rival"] if table.seats == 2 else ["West", "North", "East"])
    return ["You" if seat == table.seat else next(rivals) for seat in range(table.seats)]


def table_context(table: AuctionView, names: Sequence[str]) -> dict[str, Any]:
    """What the room's own macros need to draw a lot, and the rows of the table of bids."""
    shown = lot_context(table, names)
    bid_rows = {
        "streets": list(STREET_NAMES.values())[: len(table.streets)],
        "seats": list(zip(range(table.seats), names, shown["bids"], strict=True)),
    }
    return shown | {"table": table, "bid_rows": bid_rows}


def about(cents: float, *, signed: bool = False) -> str:
    """To the nearest dollar."""
    return dollars(round(cents / 100) * 100, signed=signed)


def in_cents(whole_dollars: float) -> Cents:
    return round(whole_dollars * 100)
