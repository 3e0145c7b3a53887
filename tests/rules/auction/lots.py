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
# Lots that only staff could make: worthless, certain, tiny, negative, lopsided and huge.
ODD_LOTS = [
    lot_of(*[0] * 7, low=0, high=0),
    lot_of(*[1_00] * 7, low=7_00, high=7_00),
    lot_of(1, 2, 3, 4, 5, 6, 7, low=10, high=40),
    lot_of(*[-50_00] * 7, low=-400_00, high=-300_00),
    lot_of(-90_00, 80_00, 70_00, -60_00, 10_00, 5_00, 5_00, low=-500_00, high=600_00),
    lot_of(10**9, -(10**9), 10**9, -(10**9), 100_00, 100_00, 100_00),
    lot_of(*[10**12] * 7, low=10**12, high=10**13),
]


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
