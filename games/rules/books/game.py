"""Books as a game."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from games.rules.books import play, record
from games.rules.books.analysis import breakdown
from games.rules.books.orders import CancelOrder, Command, PlaceOrder
from games.rules.books.play import Books
from games.rules.books.view import BooksView, view
from games.rules.game import DealtGame
from games.rules.polyzoa.breakers import BOOKS_LIMITS
from games.rules.polyzoa.deck import Card
from games.rules.polyzoa.game import TableRules, deal_table
from games.rules.polyzoa.table import with_secret
from games.rules.records import Record


class BooksRules(TableRules[Books]):
    commands = (PlaceOrder, CancelOrder)
    seats = range(play.MIN_SEATS, play.MAX_SEATS + 1)

    def deal(self, players: int, rng: Random) -> DealtGame[Books]:
        dealt = deal_table(players, rng, BOOKS_LIMITS)
        return DealtGame(play.start(dealt.state), dealt.deck, dealt.secret)

    def view(self, state: Books, seat: int | None) -> BooksView:
        return view(state, seat)

    def apply(self, state: Books, seat: int, command: Command) -> Books:
        return play.apply(state, seat, command)

    def close_turn(self, state: Books) -> Books:
        return play.lock(state)

    def turn_card(self, state: Books, card: Card) -> Books:
        return play.turn(state, card)

    def open_turn(self, state: Books) -> Books:
        return play.end_review(state)

    def skills(self, state: Books) -> list[float]:
        return [float(breakdown(state, seat).split.skill) for seat in range(state.table.seats)]

    def record(self, state: Books, names: Sequence[str], secret: str) -> Record:
        return record.build(replace(state, table=with_secret(state.table, secret)), names)
