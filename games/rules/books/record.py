"""An ended table of Books as a record. `restore` takes a record at its word, and `check` tests it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from games.rules.books import play
from games.rules.books.clearing import Clearing, Fill, Trade
from games.rules.books.house import Quote, quotes
from games.rules.books.orders import Order, PlaceOrder, side_price
from games.rules.books.play import MAX_SEATS, MIN_SEATS, Books
from games.rules.polyzoa import record as shared
from games.rules.polyzoa.breakers import BOOKS_LIMITS
from games.rules.polyzoa.deck import BOOKS, SIDES, Book, Card, Cards, Side
from games.rules.polyzoa.proof import shuffle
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


def restore(record: Record) -> Books:
    """The table as it ended, with the prices and fills that it had, whatever today's rules would give."""
    cards = tuple(window["card"] for window in record["windows"])
    seats = range(len(record["seats"]))
    clearings = tuple(restore_clearing(each, cards[:index]) for index, each in enumerate(record["windows"]))
    gains = [
        tuple(sum(fill.gain(card) for fill in clearing.fills if fill.order.seat == seat) for seat in seats)
        for clearing, card in zip(clearings, cards, strict=True)
    ]
    return Books(shared.restore_table(record, BOOKS_LIMITS, cards, gains), ((),) * len(seats), clearings)


def restore_clearing(window: Record, turned: Cards) -> Clearing:
    """The reverse of `describe_clearing`. Only the house's quotes, which no record holds, are today's."""
    prices = window["prices"]
    fills = []
    for each in window["orders"]:
        order = Order(each["seat"], each["book"], each["side"], each["price"], each["quantity"])
        paid = side_price(order.side, prices[order.book]) if each["filled"] else 0
        fills.append(Fill(order, each["filled"], each["filled"] * paid))
    trades = (
        _trade(book, prices[book], quote, [fill for fill in fills if fill.order.book == book])
        for book, quote in quotes(turned).items()
        if book in prices
    )
    return Clearing(len(turned) + 1, tuple(trades), tuple(fills))


def _trade(book: Book, price: int, quote: Quote, fills: Sequence[Fill]) -> Trade:
    """Whatever the players' two sides did not fill against each other, the house filled."""
    filled: Counter[Side] = Counter()
    levels: dict[Side, Counter[int]] = {side: Counter() for side in SIDES}
    for fill in fills:
        order = fill.order
        filled[order.side] += fill.filled
        levels[order.side][side_price(order.side, order.price)] += order.quantity
    traded = max(filled["yes"], filled["no"])
    demand, supply = (tuple(sorted(levels[side].items())) for side in SIDES)
    return Trade(book, price, traded, traded - filled["no"], traded - filled["yes"], quote, demand, supply)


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


def check(record: Record) -> Iterator[str]:
    """Yield a sentence for each check passed, and raise `Discrepancy` at the first that fails."""
    heading = shared.read_heading(record, "books", range(MIN_SEATS, MAX_SEATS + 1))
    windows = read(_Body, record).windows
    books = play.start((yield from shared.check_proof(heading, BOOKS_LIMITS)))
    deck = shuffle(heading.proof.seed)
    for number, window in enumerate(windows, start=1):
        shared.check_card(books.table, number, window.card, deck)
        standing = _place_orders(books if number == 1 else play.end_review(books), window)
        locked = play.lock(standing)
        _check_clearing(locked.clearings[-1], window)
        books = play.turn(locked, window.card)
    yield "Every card came in the order that the seed gives."
    yield f"Every order was legal ({sum(len(window.orders) for window in windows):,} in all)."
    yield "Every book cleared at the right price, with the right fills."
    yield from shared.check_result(heading, books.table)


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
