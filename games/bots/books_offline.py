"""A whole table of Books, played by strategies with no server."""

import random
from collections.abc import Sequence
from fractions import Fraction

from games.bots.books import Strategy
from games.bots.offline import Played
from games.bots.polyzoa_offline import Rules, deal, play_table
from games.rules.books import play as rules
from games.rules.books import record
from games.rules.books.analysis import breakdown
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.books.view import view
from games.rules.polyzoa.breakers import BOOKS_LIMITS


def _skill(books: rules.Books, seat: int) -> Fraction:
    return breakdown(books, seat).split.skill


RULES = Rules(rules, (PlaceOrder, CancelOrder), view, record.build, _skill)


def play(strategies: Sequence[Strategy], names: Sequence[str], rng: random.Random) -> Played:
    if not rules.MIN_SEATS <= len(strategies) <= rules.MAX_SEATS:
        raise ValueError(f"Books has {rules.MIN_SEATS} to {rules.MAX_SEATS} seats.")
    return play_table(RULES, deal(rng, len(strategies), BOOKS_LIMITS), strategies, names)
