"""Lots for the trainer.

Each is made on the spot from the sample markets, and is stored with no room. So it can't be a lot that is
being played, or will be, or one that staff have curated.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from games.auction.screen import lot_context
from games.bots import auction_offline
from games.markets.samples import sample_quotes
from games.rules.auction.bidding import STREET_NAMES, Auction
from games.rules.auction.view import AuctionView
from games.rules.money import Cents, dollars

_catalogue = cache(sample_quotes)


def deal(seats: int, rng: Random) -> Auction:
    return auction_offline.deal(_catalogue(), seats, rng)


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
