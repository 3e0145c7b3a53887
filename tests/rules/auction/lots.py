"""Lots and auctions for tests to start from."""

from games.rules.auction.bidding import Auction, close_street, place_bid
from games.rules.auction.lot import Lot, Position, fingerprint


def lot_of(*values, low=180_00, high=420_00):
    """A lot whose cards are worth these numbers of cents."""
    positions = tuple(
        Position(f"Market {index}?", "YES", 50, 50 + (value > 0) - (value < 0), abs(value) or 1)
        for index, value in enumerate(values)
    )
    return Lot("Tech", low, high, positions)


WORTH_300 = lot_of(50_00, 40_00, -10_00, 70_00, 30_00, 60_00, 60_00)


def dealt(seats=3, lot=WORTH_300):
    return Auction("lot-1", "ab" * 32, fingerprint("lot-1", "ab" * 32, lot), lot, seats)


def played(*streets, seats=3, lot=WORTH_300):
    """Close one street for each {seat: cents}, whose order is the order of arrival."""
    auction = dealt(seats, lot)
    for bids in streets:
        for seat, amount in bids.items():
            auction = place_bid(auction, seat, amount)
        auction = close_street(auction)
    return auction
