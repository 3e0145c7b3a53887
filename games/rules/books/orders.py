"""Orders, and which ones a seat may place."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from games.rules.books.house import HIGHEST_PRICE, LOWEST_PRICE, PAYOUT, quotes
from games.rules.polyzoa.deck import HITS, Book, Cards, Side, check_side, label
from games.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class PlaceOrder:
    """Set my order on one side of a book, replacing any that I have there. The price is that side's own."""

    book: Book
    side: Side
    price: int
    quantity: int
    type: Literal["order"] = "order"


@dataclass(frozen=True, slots=True)
class CancelOrder:
    """Have no order on this side of this book."""

    book: Book
    side: Side
    type: Literal["cancel_order"] = "cancel_order"


Command = PlaceOrder | CancelOrder


@dataclass(frozen=True, slots=True)
class Order:
    seat: int
    book: Book
    side: Side
    price: int
    quantity: int

    @property
    def reserved(self) -> int:
        return self.price * self.quantity


def reservation(orders: Iterable[Order]) -> int:
    return sum(order.price * order.quantity for order in orders)


def side_price(side: Side, price: int) -> int:
    """Buying NO at p is selling YES at 100 − p, so this turns a YES price into a side's own, and back."""
    return price if side == "yes" else PAYOUT - price


def check_book(book: Book, side: Side) -> None:
    if book not in HITS:
        raise Refusal("unknown_book", "There is no such book. Books have names like blue, ox and red-eagle.")
    check_side(side)


def check_order(order: Order, others: list[Order], stack: int, turned: Cards) -> None:
    """`others` are the seat's orders apart from any that this one replaces."""
    check_book(order.book, order.side)
    if order.book not in quotes(turned):
        raise Refusal("book_closed", f"{label(order.book)} is closed, because its answer is certain.")
    if not LOWEST_PRICE <= order.price <= HIGHEST_PRICE:
        raise Refusal("bad_price", f"A price is a whole number from {LOWEST_PRICE} to {HIGHEST_PRICE}.")
    if order.quantity < 1:
        raise Refusal("bad_quantity", "An order is for 1 contract or more. To have none, cancel it.")
    for other in others:
        if other.book == order.book and other.price + order.price >= PAYOUT:
            raise Refusal(
                "self_cross",
                f"That would trade with your own {other.side.upper()} order at {other.price}. "
                f"Your two prices on a book must add up to less than {PAYOUT}.",
            )
    free = stack - reservation(others)
    if order.reserved > free:
        raise Refusal(
            "over_stack",
            f"You have {free:,} tokens free, enough for {free // order.price:,} at {order.price}.",
        )
