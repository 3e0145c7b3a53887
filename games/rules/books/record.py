"""An ended table of Books as a record, and a record played through the rules again."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from games.rules.books import play
from games.rules.books.clearing import Clearing
from games.rules.books.orders import PlaceOrder
from games.rules.books.play import MAX_SEATS, MIN_SEATS, Books
from games.rules.polyzoa import record as shared
from games.rules.polyzoa.breakers import BOOKS_LIMITS
from games.rules.polyzoa.deck import BOOKS, Book, Card, Side
from games.rules.polyzoa.proof import shuffle
from games.rules.polyzoa.record import Replay, Stages
from games.rules.records import Discrepancy, Many, Record, blaming, expect, read


@dataclass(frozen=True)
class _Order:
    seat: int
    book: Book
    side: Side
    price: int
    quantity: int
    filled: int


@dataclass(frozen=True)
class _Window:
    orders: Many[_Order]
    prices: Annotated[dict[Book, int], Field(fail_fast=True)]
    card: Card


@dataclass(frozen=True)
class _Body:
    windows: Many[_Window]


def build(books: Books, names: Sequence[str]) -> Record:
    return shared.describe("books", books.table, names, map(describe_clearing, books.clearings))


def check(record: Record) -> Iterator[str]:
    """Yield a sentence for each check passed, and raise `Discrepancy` at the first that fails."""
    yield from _play_through(record)


def replay(record: Record) -> Replay[Books]:
    """The table at each stage of each window. Raises `Discrepancy` if the record doesn't verify."""
    return shared.outcome(_play_through(record))


def restore(record: Record) -> Books:
    return replay(record).end


def describe_clearing(clearing: Clearing) -> Record:
    """A window of the record, apart from its card."""
    return {
        "orders": [
            {
                "seat": fill.order.seat,
                "book": fill.order.book,
                "side": fill.order.side,
                "price": fill.order.price,
                "quantity": fill.order.quantity,
                "filled": fill.filled,
            }
            for fill in clearing.fills
        ],
        "prices": {trade.book: trade.price for trade in clearing.trades},
    }


def _play_through(record: Record) -> Generator[str, None, Replay[Books]]:
    heading = shared.read_heading(record, "books", range(MIN_SEATS, MAX_SEATS + 1))
    windows = read(_Body, record).windows
    books = start = play.start((yield from shared.check_proof(heading, BOOKS_LIMITS)))
    deck = shuffle(heading.proof.seed)
    stages = []
    for number, window in enumerate(windows, start=1):
        shared.check_card(books.table, number, window.card, deck)
        standing = _place_orders(books if number == 1 else play.end_review(books), window)
        locked = play.lock(standing)
        _check_clearing(locked.clearings[-1], window)
        books = play.turn(locked, window.card)
        stages.append(Stages(standing, locked, books))
    yield "Every card came in the order that the seed gives."
    yield f"Every order was legal ({sum(len(window.orders) for window in windows):,} in all)."
    yield "Every book cleared at the right price, with the right fills."
    table = yield from shared.check_result(heading, books.table)
    return Replay(start, tuple(stages), replace(books, table=table))


def _place_orders(books: Books, window: _Window) -> Books:
    placed = set()
    for index, order in enumerate(window.orders):
        where = f"window {books.table.window}, order {index}"
        with blaming(where):
            command = PlaceOrder(order.book, order.side, order.price, order.quantity)
            books = play.apply(books, order.seat, command)
        if (key := (order.seat, order.book, order.side)) in placed:
            raise Discrepancy(f"{where}: seat {order.seat} has two {order.side} orders on {order.book}")
        placed.add(key)
    return books


def _check_clearing(clearing: Clearing, window: _Window) -> None:
    where = f"window {clearing.window}"
    if not window.prices.keys() <= set(BOOKS):
        raise Discrepancy(f"{where} has a price for a book that doesn't exist")
    prices = {trade.book: trade.price for trade in clearing.trades}
    for book in BOOKS:
        expect(f"{where}'s price for {book}", window.prices.get(book), prices.get(book))
    filled = {(fill.order.seat, fill.order.book, fill.order.side): fill.filled for fill in clearing.fills}
    for order in window.orders:
        what = f"{where}'s fill for seat {order.seat}, {order.side} on {order.book},"
        expect(what, order.filled, filled[order.seat, order.book, order.side])
