"""The table of Books."""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string

from games.polyzoa.screens import shared
from games.rules.books.house import PAYOUT
from games.rules.books.view import BooksView, BookView
from games.rules.room import RoomView


def context(room: RoomView[BooksView]) -> dict[str, Any]:
    shown, table = shared.context(room), room.table
    if table is None or table.phase != "window":
        return shown
    orders = [(order, (PAYOUT - order.price) * order.quantity) for order in table.my_orders]
    return {**shown, "listing": _listing(table.books), "orders": orders}


@lru_cache(maxsize=512)
def _listing(books: tuple[BookView, ...]) -> str:
    """The 25 books are most of a push, and the same for every viewer."""
    front, exact = [book for book in books if not book.exact], [book for book in books if book.exact]
    return render_to_string("books/listing.html", {"front": front, "exact": exact})
