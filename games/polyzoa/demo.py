"""Polyzoa's part of the demo: a table every few days, and a void one for staff to judge."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import Player
from games.polyzoa.models import Incident
from games.rules.books.orders import PlaceOrder
from games.rules.books.view import BooksView
from games.rules.polyzoa.deck import HITS, WILDS, unseen
from games.staff.demo import cast
from games.staff.demo.parts import Demo, demos
from games.staff.demo.play import open_room, play_out

DAYS_BETWEEN_TABLES = 16
# Far more than luck needs. It ends the search on a site whose breakers are set out of reach.
MOST_PLUNGES = 30
PLUNGES_FROM_CARDS_LEFT = 8


class TableDemo(Demo):
    game: str
    # By seat.
    styles: tuple[str, ...]
    # How many days ago the latest table was played.
    latest_day: int

    def strategies(self, players: Sequence[Player]) -> dict[Player, str]:
        return dict(zip(players, self.styles, strict=False))

    def play_day(self, ago: int, moment: datetime) -> None:
        if ago % DAYS_BETWEEN_TABLES == self.latest_day:
            play_out(open_room(self.game, self.random_seats(cast.PEOPLE, 3), moment))


class BooksDemo(TableDemo):
    game = "books"
    # A table of makers alone would see no trade.
    styles = ("taker", "maker", "chaser")
    latest_day = 8

    def add_staff_work(self, now: datetime) -> None:
        _void_a_table(now)


class TicketsDemo(TableDemo):
    game = "tickets"
    # A seat that plays as Sage would be taken for Sage.
    styles = ("random", "random", "random")
    latest_day = 0


def _void_a_table(now: datetime) -> None:
    """The deck is fair and the breakers are the site's own, so this takes a few tries."""
    plunger = cast.player(cast.AGENTS[0])
    for attempt in range(MOST_PLUNGES):
        room = open_room("books", {plunger: ""}, now - timedelta(hours=MOST_PLUNGES - attempt))
        play_out(room, scripts={plunger: plunge})
        if Incident.objects.exists():
            return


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


demos.register("books", BooksDemo())
demos.register("tickets", TicketsDemo())
