"""Ways of playing that give the demo's staff something to look into. They see only a player's view."""

import random

from games.rules.auction.bidding import PlaceBid
from games.rules.auction.view import AuctionView
from games.rules.books.orders import PlaceOrder
from games.rules.books.view import BooksView
from games.rules.polyzoa.deck import HITS, WILDS, unseen

PLUNGES_FROM_CARDS_LEFT = 8


def always_pass(view: AuctionView) -> list[PlaceBid]:
    return [PlaceBid(0)]


def bid_the_bottom(view: AuctionView) -> list[PlaceBid]:
    return [PlaceBid(view.low)]


def plunge(view: BooksView) -> list[PlaceOrder]:
    """Late on, guesses the next card and backs it at the house's full depth. A good guess trips a breaker."""
    left = unseen(view.cards)
    guesses = sorted(left.difference(WILDS))
    if len(left) > PLUNGES_FROM_CARDS_LEFT or not guesses:
        return []
    guess, free, orders = random.choice(guesses), view.free, []
    for book in view.books:
        if book.open and book.yes and guess in HITS[book.book]:
            quantity = min(book.depth + book.yes_limit - book.yes, free // book.yes_limit)
            if quantity:
                orders.append(PlaceOrder(book.book, "yes", book.yes_limit, quantity))
                free -= quantity * book.yes_limit
    return orders
