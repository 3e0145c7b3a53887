"""The Auction as numbers. Amounts are shares of the top of the lot's range."""

from collections.abc import Iterator, Sequence

from games.bots.valuation import believe_cards
from games.envs.encoding import Encoding
from games.rules.auction.bidding import LAST_STREET, MAX_BID, MAX_SEATS, STREET_NAMES, PlaceBid
from games.rules.auction.view import AuctionView

LARGE_LOT = 2_000_00


def features(view: AuctionView) -> Iterator[float]:
    assert view.seat is not None
    top = max(view.high, 1)
    # An ended lot's view shows every card. Its observation has only those that were seen while bidding.
    seen = [view.cards[view.seat], *view.cards[view.seats : view.seats + view.street - 1]]
    values = [card.position.value for card in seen if card.position]
    yield from (view.street == street for street in STREET_NAMES)
    yield view.seats / MAX_SEATS
    yield view.high / LARGE_LOT
    yield view.low / top
    yield believe_cards(view.low, view.high, values).mean() / top
    yield from (value / top for value in values)
    yield from [0] * (LAST_STREET - len(values))
    for street in range(LAST_STREET - 1):
        bids = {bid.seat: bid.amount for bid in view.streets[street]} if street < len(view.streets) else {}
        yield bids.pop(view.seat, 0) / top
        yield from (amount / top for amount in sorted(bids.values(), reverse=True))
        yield from [0] * (MAX_SEATS - 1 - len(bids))


def decode(view: AuctionView, action: Sequence[float]) -> list[PlaceBid]:
    """−1 passes, and 1 bids the top of the range."""
    return [PlaceBid(min(round(max(view.high, 0) * (action[0] + 1) / 2), MAX_BID))]


ENCODING = Encoding(18, 1, features, decode)
