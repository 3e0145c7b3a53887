"""Ways to collude at the Auction, for testing the defences against them and for the demo.

Every member of a ring plays the same strategy. Seat 0 is the one who profits, unless they take turns.
"""

from math import ceil
from random import Random

from games.bots.auction import Strategy, sharp
from games.rules.auction.bidding import LAST_STREET, PlaceBid
from games.rules.auction.lot import LOT_SIZE
from games.rules.auction.scores import FLOOR_SHARE
from games.rules.auction.view import AuctionView

THROWN_SHARE = 0.25


def _agreed_dice(view: AuctionView) -> Random:
    """The same rolls for every member, since all of them see the lot's id."""
    return Random(view.id)


def bottom_then_a_cent(view: AuctionView) -> list[PlaceBid]:
    """All bid the range's bottom on the Peek. On the Flip one bids a cent, and the rest pass."""
    return [PlaceBid(view.low if view.street == 1 else int(view.seat == 0))]


def bottom_on_every_street(view: AuctionView) -> list[PlaceBid]:
    """Every lot is contested to the River, where a cent more takes it."""
    return [PlaceBid(view.low + (view.street == LAST_STREET and view.seat == 0))]


def taking_turns(view: AuctionView) -> list[PlaceBid]:
    """Each member wins as often as the others. Bids vary, a little under the range's bottom."""
    is_my_turn = view.seat == _agreed_dice(view).randrange(view.seats)
    share = Random(f"{view.id}:{view.seat}:{view.street}").uniform(0.85, 1)
    return [PlaceBid(view.low + 1 if is_my_turn and view.street == LAST_STREET else round(view.low * share))]


def throwing_one_in_four(view: AuctionView) -> list[PlaceBid]:
    """Plays as Sharp does, except that a quarter of the lots go for a cent."""
    return bottom_then_a_cent(view) if _agreed_dice(view).random() < THROWN_SHARE else sharp(view)


def paying_the_floor(view: AuctionView) -> list[PlaceBid]:
    """One bids 80% of par and the rest bid the bottom, as an expert and a timid beginner might."""
    if view.seat:
        return [PlaceBid(view.low)]
    unseen = LOT_SIZE - len(view.seen)
    par = sum(card.value for card in view.seen) + unseen * (view.low + view.high) // (2 * LOT_SIZE)
    return [PlaceBid(max(view.low + 1, ceil(FLOOR_SHARE * min(par, view.high))))]


def overpaying(view: AuctionView) -> list[PlaceBid]:
    """The others buy every lot at the range's top, which lifts seat 0's rating and not its profit."""
    return [PlaceBid(view.high if view.seat else 0)]


# Each ring's strategy, and how many sit in it.
RINGS: dict[str, tuple[Strategy, int]] = {
    "bottom, then a cent": (bottom_then_a_cent, 2),
    "bottom on every street": (bottom_on_every_street, 2),
    "taking turns": (taking_turns, 2),
    "a ring of three": (taking_turns, 3),
    "throwing one lot in four": (throwing_one_in_four, 2),
    "paying the floor": (paying_the_floor, 2),
    "overpaying": (overpaying, 2),
}
