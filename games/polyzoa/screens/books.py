"""The table of Books."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup
from pydantic_core import to_json

from games.polyzoa.screens import shared
from games.rooms.web.jinja import macro
from games.rules.books.house import PAYOUT, quotes
from games.rules.books.orders import Order, side_price
from games.rules.books.play import Books
from games.rules.books.view import BooksView, BookView, ClearingView, FillView, clearing_view
from games.rules.polyzoa.deck import Cards
from games.rules.room import RoomView


@dataclass(frozen=True, slots=True)
class StandingOrder:
    """`cost` and `win` are for what the house alone would fill, or for all of it if the house fills none."""

    order: Order
    from_house: int
    cost: int
    win: int


def context(room: RoomView[BooksView]) -> dict[str, Any]:
    shown, table = shared.context(room, cashed_out={}), room.table
    if table is None:
        return {**shown, "listing": None}
    shown["fills"] = _fills(table.clearing, table.cards) if table.clearing else []
    return {**shown, "listing": _listing(table.books) if table.phase == "window" else None}


def standing_orders(table: BooksView) -> list[StandingOrder]:
    return [_standing(order, table.books) for order in table.my_orders]


def fills_so_far(whole: Books, seat: int) -> Markup:
    """A seat's fills on each card that has turned, the latest first."""
    cards = whole.table.cards
    mine = [clearing_view(clearing, cards, seat) for clearing in reversed(whole.clearings)]
    return macro("books/fills.jinja#history")(
        [(each, _fills(each, cards)) for each in mine if each.card and each.my_fills]
    )


def _fills(clearing: ClearingView, cards: Cards) -> list[tuple[FillView, str]]:
    return [(fill, _why_short(fill, clearing, cards)) for fill in clearing.my_fills]


def _standing(order: Order, books: tuple[BookView, ...]) -> StandingOrder:
    book = next(book for book in books if book.book == order.book)
    from_house, paid = book.house_fill(order.side, order.price, order.quantity)
    quantity, price = (from_house, paid) if from_house else (order.quantity, order.price)
    return StandingOrder(order, from_house, cost=quantity * price, win=quantity * (PAYOUT - price))


def _why_short(fill: FillView, clearing: ClearingView, cards: Cards) -> str:
    """Why an order didn't fill whole, in the prices of its own side."""
    if fill.filled == fill.quantity:
        return ""
    side = fill.side.upper()
    trade = next((trade for trade in clearing.trades if trade.book == fill.book), None)
    if trade is None:
        house = quotes(cards[: clearing.window - 1])[fill.book]
        asked = house.ask if fill.side == "yes" else PAYOUT - house.bid
        return f"The house asked {asked} for {side}, and no player would trade at your {fill.price}."
    cleared = side_price(fill.side, trade.price)
    if cleared > fill.price:
        return f"{side} cleared at {cleared}, above your {fill.price}."
    if fill.filled == trade.quantity:
        return f"No more {side} was on offer at {cleared}."
    return f"Only {trade.quantity:,} were on offer at {cleared}. Better prices fill first; ties share."


def _listing(books: tuple[BookView, ...]) -> str:
    """Each book's figures as JSON, for js/polyzoa/listing.js. A closed book has no prices."""
    rows = [
        (book.hits, book.left, book.depth, book.yes, book.yes_limit, book.no, book.no_limit)
        if book.open
        else (book.hits, book.left)
        for book in books
    ]
    return to_json(rows).decode()
