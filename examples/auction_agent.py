from games.client import AuctionView, PlaceBid

CARDS = 7
# The share of my estimate to bid on each street.
SHARE = {1: 0.76, 2: 0.85, 3: 0.9}


def strategy(view: AuctionView) -> list[PlaceBid]:
    """Value the cards I can't see as average ones."""
    average = (view.low + view.high) / 2 / CARDS
    known = sum(card.value for card in view.seen)
    guess = known + average * (CARDS - len(view.seen))
    value = min(max(guess, view.low), view.high)
    return [PlaceBid(round(value * SHARE[view.street]))]
