"""Moves a game of Books between its rows and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import cast

from django.db.models import QuerySet

from games.bots.books import STRATEGIES
from games.polyzoa import models
from games.polyzoa.tables import Stored, clearing_rows
from games.polyzoa.variant import Variant
from games.rooms import sql
from games.rooms.memory import remembered
from games.rooms.models import Audience, Room
from games.rooms.modes import mode_of
from games.rules.books import analysis, play, record
from games.rules.books.clearing import Clearing, clear
from games.rules.books.orders import Command, Order
from games.rules.books.play import Books
from games.rules.books.view import BooksView, view
from games.rules.polyzoa.analysis import HouseResult, Trip
from games.rules.polyzoa.deck import Card, Cards, Side
from games.rules.polyzoa.table import Table
from games.rules.records import Record

SPARRING_BOTS = {"taker": "Taker", "maker": "Maker", "chaser": "Chaser"}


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
        rows = _orders_from(stored.key(stored.table.window), seat)
        before = after = Books(stored.table, _standing(stored, rows))
        for command in commands:
            after = play.apply(after, seat, command)
        kept = {(order.book, order.side) for order in after.orders[seat]}
        if cancelled := [row.pk for row in rows if (row.book, row.side) not in kept]:
            models.Order.objects.filter(pk__in=cancelled).delete()
        unchanged = set(before.orders[seat])
        sql.upsert(
            [
                models.Order(window_id=stored.key(stored.table.window), **asdict(order))
                for order in after.orders[seat]
                if order not in unchanged
            ],
            unique=["window", "seat", "book", "side"],
        )

    def lock(self, stored: Stored) -> tuple[Table, Record]:
        locked = play.lock(Books(stored.table, _standing(stored, _open_orders(stored))))
        return locked.table, record.describe_clearing(locked.clearings[-1])

    def settle(self, stored: Stored, card: Card) -> Table:
        return play.turn(self.restore(stored), card).table

    def house_result(self, whole: Books) -> HouseResult:
        return analysis.house_result(whole)

    def trip(self, whole: Books) -> Trip:
        return analysis.trip(whole)


@sql.compiled
def _orders_in(key: str) -> QuerySet[models.Order]:
    return models.Order.objects.filter(window=key)


@sql.compiled
def _orders_from(key: str, seat: int) -> QuerySet[models.Order]:
    return models.Order.objects.filter(window=key, seat=seat)


def _open_orders(stored: Stored) -> list[models.Order]:
    return _orders_in(stored.key(stored.table.window)) if stored.table.phase == "window" else []


def _standing(stored: Stored, rows: Sequence[models.Order]) -> tuple[tuple[Order, ...], ...]:
    orders = [Order(row.seat, row.book, cast(Side, row.side), row.price, row.quantity) for row in rows]
    return tuple(tuple(order for order in orders if order.seat == seat) for seat in range(stored.table.seats))


def _clearings(stored: Stored, windows: range) -> tuple[Clearing, ...]:
    """Worked out again from the orders in the committed records."""
    table = stored.table
    return tuple(
        (_settled_clearing if window <= len(table.cards) else _clearing)(
            stored.key(window), table.cards[: window - 1], table.seats
        )
        for window in windows
    )


def _clearing(key: str, turned: Cards, seats: int) -> Clearing:
    [row] = clearing_rows(key)
    return clear(map(_recorded_order, row.record["orders"]), turned, seats)


_settled_clearing = remembered(_clearing)


def _recorded_order(entry: Record) -> Order:
    return Order(entry["seat"], entry["book"], entry["side"], entry["price"], entry["quantity"])
