"""Moves a game of Books between its rows and the rules."""

from collections.abc import Mapping, Sequence

from games.bots.books import STRATEGIES
from games.polyzoa import models
from games.polyzoa.tables import Stored, clearing_of
from games.polyzoa.variant import Variant
from games.rooms.memory import cached_forever
from games.rooms.models import Audience, Room
from games.rooms.modes import mode_of
from games.rooms.statements import execute, fetch
from games.rules.books import analysis, play, record
from games.rules.books.clearing import Clearing
from games.rules.books.orders import Command, Order
from games.rules.books.play import Books
from games.rules.books.view import BooksView, view
from games.rules.polyzoa.analysis import HouseResult, Trip
from games.rules.polyzoa.deck import Card, Cards
from games.rules.polyzoa.table import Table
from games.rules.records import Record

SPARRING_BOTS = {"taker": "Taker", "maker": "Maker", "chaser": "Chaser"}
_ORDERS_IN_WINDOW = "SELECT seat, book, side, price, quantity FROM polyzoa_order WHERE window_id = %s"
_SAVE_ORDER = """
    INSERT INTO polyzoa_order (window_id, seat, book, side, price, quantity) VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT (window_id, seat, book, side)
    DO UPDATE SET price = excluded.price, quantity = excluded.quantity
"""


class BooksVariant(Variant[Books]):
    strategies = STRATEGIES

    def house_bots(self, room: Room) -> Mapping[str, str]:
        """People never share a table with bots."""
        return mode_of(room).bots(room, SPARRING_BOTS) if room.audience == Audience.AGENTS else {}

    def restore(self, stored: Stored, *, whole: bool = False) -> Books:
        clearings = _clearings(stored, stored.locked_windows(whole))
        return Books(stored.table, _standing(stored, _open_orders(stored)), clearings)

    def view(self, state: Books, seat: int | None) -> BooksView:
        return view(state, seat)

    def act(self, stored: Stored, seat: int, commands: Sequence[Command]) -> None:
        key = stored.key(stored.table.window)
        orders = [Order(*row) for row in fetch(f"{_ORDERS_IN_WINDOW} AND seat = %s", key, seat)]
        books = Books(stored.table, _standing(stored, orders))
        for command in commands:
            books = play.apply(books, seat, command)
        kept = {(order.book, order.side) for order in books.orders[seat]}
        for order in orders:
            if (order.book, order.side) not in kept:
                models.Order.objects.filter(window=key, seat=seat, book=order.book, side=order.side).delete()
        unchanged = set(orders)
        for order in books.orders[seat]:
            if order not in unchanged:
                execute(_SAVE_ORDER, key, seat, order.book, order.side, order.price, order.quantity)

    def lock(self, stored: Stored) -> tuple[Table, Record]:
        locked = play.lock(Books(stored.table, _standing(stored, _open_orders(stored))))
        return locked.table, record.describe_clearing(locked.clearings[-1])

    def settle(self, stored: Stored, card: Card) -> Table:
        return play.turn(self.restore(stored), card).table

    def house_result(self, whole: Books) -> HouseResult:
        return analysis.house_result(whole)

    def trip(self, whole: Books) -> Trip:
        return analysis.trip(whole)


def _open_orders(stored: Stored) -> list[Order]:
    if stored.table.phase != "window":
        return []
    return [Order(*row) for row in fetch(_ORDERS_IN_WINDOW, stored.key(stored.table.window))]


def _standing(stored: Stored, orders: Sequence[Order]) -> tuple[tuple[Order, ...], ...]:
    return tuple(tuple(order for order in orders if order.seat == seat) for seat in range(stored.table.seats))


def _clearings(stored: Stored, windows: range) -> tuple[Clearing, ...]:
    table = stored.table
    return tuple(
        (_settled_clearing if window <= len(table.cards) else _clearing)(
            stored.key(window), table.cards[: window - 1]
        )
        for window in windows
    )


def _clearing(key: str, turned: Cards) -> Clearing:
    return record.restore_clearing(clearing_of(key).record, turned)


_settled_clearing = cached_forever(_clearing)
