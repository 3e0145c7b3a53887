"""A bid from a real lot, as a puzzle."""

from django.db.models import Q

from games.auction.models import Lot
from games.auction.training.bids import EarlyBid, Puzzle, RiverBid
from games.bots.auction_grader import bid_made
from games.coach.grades import Decision
from games.rules.auction.bidding import LAST_STREET, STREET_NAMES, Auction
from games.rules.auction.view import view_on
from games.training.parts import Replayed

STREETS = {name.lower(): street for street, name in STREET_NAMES.items()}


def replay_bid(auction: Auction, seat: int, decision: Decision) -> Replayed | None:
    """Nothing for a curated lot, or one that a group's tables share, since either may be dealt again."""
    if Lot.objects.filter(Q(curated__isnull=False) | Q(series__isnull=False), pk=auction.id).exists():
        return None
    street = STREETS[decision.step]
    opening_bid = min(bid_made(auction, seat, street), auction.lot.high)
    kind = RiverBid() if street == LAST_STREET else EarlyBid()
    return kind, Puzzle(view_on(auction, seat, street), opening_bid=opening_bid)
