"""A finished lot's result with the luck of the unseen cards taken out. In cents.

It lives beside the bots, and not in the rules, because it rests on their model of how lots are made.
"""

from dataclasses import replace

from games.bots.valuation import believe
from games.rules.auction.bidding import Auction
from games.rules.auction.scores import gain_after_floor, price_floor, result_of
from games.rules.auction.view import view
from games.rules.money import Cents


def expected_value(auction: Auction) -> Cents:
    """What the lot was worth on average, given every card dealt to a seat or turned before it was won."""
    known = auction.seats + result_of(auction).street - 1
    revealed = view(auction, None)
    return round(believe(replace(revealed, cards=revealed.cards[:known])).mean())


def margins(auction: Auction) -> tuple[Cents, ...]:
    """Each seat's luck-free margin: for the winner, the expected value less the price, and 0 for the rest.

    A gain counts as if the price had been at least 80% of par, as it does on the boards.
    """
    return _margins_at(auction, result_of(auction).price)


def rated_margins(auction: Auction) -> tuple[Cents, ...]:
    """The margins that move ratings, in which a price above the range counts as the range's top.

    Ratings measure a margin over one's rivals. Without this limit, one bid of a billion dollars would
    put everyone else in the room at the top of the list for good.
    """
    return _margins_at(auction, min(result_of(auction).price, auction.lot.high))


def _margins_at(auction: Auction, price: Cents) -> tuple[Cents, ...]:
    margin = gain_after_floor(expected_value(auction), price, price_floor(auction))
    return tuple(margin if seat == result_of(auction).winner else 0 for seat in range(auction.seats))
