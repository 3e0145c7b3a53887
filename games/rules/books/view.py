"""All that one seat, or a watcher, may know about a table of Books."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from games.rules.books.clearing import Clearing, Fill, Trade
from games.rules.books.house import HOUSE_DEPTH, PAYOUT, quote
from games.rules.books.orders import Order, reservation
from games.rules.books.play import Books
from games.rules.polyzoa.breakers import headroom
from games.rules.polyzoa.deck import BOOKS, EXACT_CARDS, HITS, Book, Card, Cards, Side, label, unseen
from games.rules.polyzoa.table import Table
from games.rules.polyzoa.view import TableView, table_fields

_LISTING_ORDER = {book: index for index, book in enumerate(BOOKS)}


@dataclass(frozen=True, slots=True)
class BookView:
    """A book on the next card, which `hits` of the `left` cards make YES. A closed one has 0 for each price.

    The house sells `depth` contracts of YES at `yes`, and one more for each tick up to `yes_limit`.
    It does the same for NO. The whole table shares that depth.
    """

    book: Book
    label: str
    exact: bool
    open: bool
    hits: int
    left: int
    yes: int = 0
    no: int = 0
    yes_limit: int = 0
    no_limit: int = 0
    depth: int = 0

    def house_depth(self, side: Side, price: int) -> int:
        """How many contracts the house has for an order at this price. With none, it needs another player."""
        asked, limit = (self.yes, self.yes_limit) if side == "yes" else (self.no, self.no_limit)
        return self.depth + min(price, limit) - asked if price >= asked else 0

    def house_fill(self, side: Side, price: int, quantity: int) -> tuple[int, int]:
        """How many contracts an order would get, and at what price, if it were alone in the book."""
        asked = self.yes if side == "yes" else self.no
        filled = min(quantity, self.house_depth(side, price))
        return filled, asked + max(0, filled - self.depth)


@dataclass(frozen=True, slots=True)
class FillView:
    """One of my orders after the lock. `paid` is the price of each contract. `gain` waits for the card."""

    book: Book
    side: Side
    price: int
    quantity: int
    filled: int
    paid: int | None
    cost: int
    released: int
    gain: int | None


@dataclass(frozen=True, slots=True)
class ClearingView:
    window: int
    card: Card | None
    trades: tuple[Trade, ...]
    my_fills: tuple[FillView, ...]


@dataclass(frozen=True, slots=True)
class BooksView(TableView):
    """`books` has the nine front books, then the sixteen exact cards. `clearing` is the latest one."""

    books: tuple[BookView, ...]
    my_orders: tuple[Order, ...]
    clearing: ClearingView | None
    game: Literal["books"] = "books"


def view(books: Books, seat: int | None) -> BooksView:
    table = books.table
    mine = () if seat is None else books.orders[seat]
    clearing = clearing_view(books.clearings[-1], table.cards, seat) if books.clearings else None
    if clearing and table.phase == "locked":
        reserved = sum(fill.cost for fill in clearing.my_fills)
    else:
        reserved = reservation(mine)
    warning = _could_trip(table, mine)
    return BooksView(
        **table_fields(table, seat, table.stacks, reserved, breaker_warning=warning),
        books=_listing(table.cards),
        my_orders=tuple(sorted(mine, key=lambda order: (_LISTING_ORDER[order.book], order.side == "no"))),
        clearing=clearing,
    )


def _could_trip(table: Table, orders: Sequence[Order]) -> bool:
    room = headroom(table.limits, table.history)
    # No contract wins more than the payout, so most seats need no closer look.
    return PAYOUT * sum(order.quantity for order in orders) > room and best_case(orders, table.cards) > room


def best_case(orders: Sequence[Order], turned: Cards) -> int:
    """The most that the next card could win one seat's orders, if they alone met the house."""
    books, gains = _listing(turned), dict.fromkeys(unseen(turned), 0)
    for order in orders:
        # A seat's two orders in a book never cross, so each fills as if it were alone.
        filled, paid = books[_LISTING_ORDER[order.book]].house_fill(order.side, order.price, order.quantity)
        hits, is_yes = HITS[order.book], order.side == "yes"
        for name in gains if filled else ():
            gains[name] += filled * (PAYOUT - paid if (name in hits) == is_yes else -paid)
    return max(gains.values(), default=0)


@lru_cache(maxsize=1024)
def _listing(turned: Cards) -> tuple[BookView, ...]:
    deck = unseen(turned)
    return tuple(_book(book, len(HITS[book] & deck), len(deck)) for book in BOOKS)


@cache
def _book(book: Book, hits: int, left: int) -> BookView:
    if hits in (0, left):
        return BookView(book, label(book), book in EXACT_CARDS, False, hits, left)
    house = quote(hits, left)
    prices = house.ask, PAYOUT - house.bid, house.highest, PAYOUT - house.lowest
    return BookView(book, label(book), book in EXACT_CARDS, True, hits, left, *prices, HOUSE_DEPTH)


def clearing_view(clearing: Clearing, cards: Cards, seat: int | None) -> ClearingView:
    card = cards[clearing.window - 1] if clearing.window <= len(cards) else None
    mine = tuple(_fill(fill, card) for fill in clearing.fills if fill.order.seat == seat)
    return ClearingView(clearing.window, card, clearing.trades, mine)


def _fill(fill: Fill, card: Card | None) -> FillView:
    order = fill.order
    return FillView(
        book=order.book,
        side=order.side,
        price=order.price,
        quantity=order.quantity,
        filled=fill.filled,
        paid=fill.cost // fill.filled if fill.filled else None,
        cost=fill.cost,
        released=fill.released,
        gain=None if card is None else fill.gain(card),
    )
