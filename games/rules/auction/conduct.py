"""Reads a finished lot for the boosting report."""

from games.rules.auction.bidding import Auction
from games.rules.auction.scores import par, result_of
from games.rules.collusion import Conduct


def conduct_of(auction: Auction, seat: int) -> Conduct:
    """A bid above the range counts as its top, so that one wild bid can't outweigh all the others."""
    result, top = result_of(auction), auction.lot.high
    midpoint = (auction.lot.low + top) / 2
    bids, discount = [], None
    for street, placed in enumerate(auction.closed, start=1):
        if amount := next((min(bid.amount, top) for bid in placed if bid.seat == seat), 0):
            worth = float(par(auction, seat, street))
            bids.append((worth / midpoint, amount / midpoint))
            if (seat, street) == (result.winner, result.street):
                discount = 1 - amount / worth
    return Conduct(tuple(bids), discount)
