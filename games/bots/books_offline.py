"""A whole table of Books, played by strategies with no server."""

import random
from collections.abc import Sequence
from dataclasses import replace

from games.bots.books import Strategy
from games.bots.offline import Fault, Played, take_turn
from games.bots.polyzoa_offline import deal, played
from games.rules.books import play as rules
from games.rules.books import record
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.books.view import view
from games.rules.polyzoa.breakers import BOOKS_LIMITS
from games.rules.polyzoa.deck import only_wilds_left
from games.rules.polyzoa.table import with_secret

_COMMANDS = (PlaceOrder, CancelOrder)


def play(strategies: Sequence[Strategy], names: Sequence[str], rng: random.Random) -> Played:
    if not rules.MIN_SEATS <= len(strategies) <= rules.MAX_SEATS:
        raise ValueError(f"Books has {rules.MIN_SEATS} to {rules.MAX_SEATS} seats.")
    dealt = deal(rng, len(strategies), BOOKS_LIMITS)
    books = rules.start(dealt.table)
    faults: list[Fault] = []
    while not books.table.ended:
        if not only_wilds_left(books.table.cards):
            for seat, strategy in enumerate(strategies):
                seen = view(books, seat)
                books = take_turn(
                    books, seat, strategy, seen, allowed=_COMMANDS, apply=rules.apply, faults=faults
                )
        books = rules.turn(rules.lock(books), dealt.deck[len(books.table.cards)])
        if not books.table.ended:
            books = rules.end_review(books)
    ended = replace(books, table=with_secret(books.table, dealt.secret))
    return played(ended.table, faults, lambda: record.build(ended, names))
