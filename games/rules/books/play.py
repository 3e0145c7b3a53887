"""A table of Books, and the moves that take it from one state to the next."""

from dataclasses import dataclass
from itertools import chain

from games.rules.books.clearing import Clearing, clear
from games.rules.books.orders import Command, Order, PlaceOrder, check_book, check_order
from games.rules.polyzoa import table as tables
from games.rules.polyzoa.deck import Card
from games.rules.polyzoa.table import Table

MIN_SEATS = 1
MAX_SEATS = 8


@dataclass(frozen=True, slots=True)
class Books:
    """`orders` are the open window's, by seat. Play reads only the last of `clearings`."""

    table: Table
    orders: tuple[tuple[Order, ...], ...]
    clearings: tuple[Clearing, ...] = ()


def start(table: Table) -> Books:
    return Books(table, orders=((),) * table.seats)


def apply(books: Books, seat: int, command: Command) -> Books:
    table = books.table
    tables.check_seat(table, seat)
    tables.check_open(table)
    book, side = command.book, command.side
    mine = [order for order in books.orders[seat] if order.book != book or order.side != side]
    if isinstance(command, PlaceOrder):
        order = Order(seat, book, side, command.price, command.quantity)
        check_order(order, mine, table.stacks[seat], table.cards)
        if len(mine) < len(books.orders[seat]) and order in books.orders[seat]:
            return books
        mine.append(order)
    else:
        check_book(book, side)
    return Books(table, (*books.orders[:seat], tuple(mine), *books.orders[seat + 1 :]), books.clearings)


def lock(books: Books) -> Books:
    table = tables.lock(books.table)
    clearing = clear(chain.from_iterable(books.orders), table.cards, table.seats)
    return Books(table, ((),) * table.seats, (*books.clearings, clearing))


def turn(books: Books, card: Card) -> Books:
    stacks = list(books.table.stacks)
    for fill in books.clearings[-1].fills:
        if fill.filled:
            stacks[fill.order.seat] += fill.gain(card)
    return Books(tables.turn(books.table, card, tuple(stacks)), books.orders, books.clearings)


def end_review(books: Books) -> Books:
    return Books(tables.end_review(books.table), books.orders, books.clearings)


def close(books: Books) -> Books:
    """Stop the table where it is. A window whose card hasn't turned counts for nothing."""
    table = books.table
    settled = tuple(clearing for clearing in books.clearings if clearing.window <= len(table.cards))
    return Books(tables.close(table), ((),) * table.seats, settled)
