"""The table of Books."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from markupsafe import Markup

from games.polyzoa.screens import shared
from games.rooms.web.jinja import macro
from games.rules.books.house import PAYOUT
from games.rules.books.view import BooksView, BookView
from games.rules.room import RoomView


@dataclass(frozen=True, slots=True)
class Listing:
    front: Markup
    exact: Markup


def context(room: RoomView[BooksView]) -> dict[str, Any]:
    shown, table = shared.context(room), room.table
    if table is None or table.phase != "window":
        return {**shown, "listing": None}
    orders = [(order, (PAYOUT - order.price) * order.quantity) for order in table.my_orders]
    return {**shown, "listing": _listing(table.books), "orders": orders}


def _listing(books: tuple[BookView, ...]) -> Listing:
    front = "".join([_row(book) for book in books if not book.exact])
    exact = "".join([_row(book) for book in books if book.exact])
    return Listing(Markup(front), Markup(exact))


@cache
def _row(book: BookView) -> Markup:
    """The 25 books are most of a push, and each has only a few dozen states."""
    return macro("books/book.jinja#book_row")(book)
