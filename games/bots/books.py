"""Strategies for Books. Each sees only what a player sees, and acts once in a window."""

import random
from collections.abc import Callable, Iterable, Sequence

from games.bots.dice import dice
from games.rules.books.house import PAYOUT
from games.rules.books.orders import Command, PlaceOrder
from games.rules.books.view import BooksView, BookView
from games.rules.polyzoa.breakers import headroom
from games.rules.polyzoa.deck import HITS, SIDES, Side, possible_cards
from games.rules.polyzoa.table import WINDOWS

Strategy = Callable[[BooksView], Sequence[Command]]

LOT = 10
BOOKS_TAKEN = 2
BOOKS_QUOTED = 4
CHASING_WINDOWS = 6
# Others may win on the same card, so a chaser uses only this share of what the breakers allow.
SHARE_OF_HEADROOM = 0.5


def taker(view: BooksView) -> list[Command]:
    """Takes the house's price on two books a window, and so pays the spread."""
    if not _my_turn(view):
        return []
    rng = dice(view)
    orders = (_take(book, rng.choice(SIDES), LOT) for book in _pick(view, rng, BOOKS_TAKEN))
    return _affordable(view, orders)


def maker(view: BooksView) -> list[Command]:
    """Quotes both sides one tick inside the house's spread, to earn what takers would pay the house."""
    if not _my_turn(view):
        return []
    books = _pick(view, dice(view), BOOKS_QUOTED)
    bids = (PlaceOrder(book.book, "yes", PAYOUT - book.no + 1, LOT) for book in books)
    offers = (PlaceOrder(book.book, "no", PAYOUT - book.yes + 1, LOT) for book in books)
    return _affordable(view, (*bids, *offers))


def chaser(view: BooksView) -> list[Command]:
    """Plays for first place. Late on it sits on a lead, or bets enough to take one, short of a breaker."""
    if view.seat is None or not _my_turn(view):
        return []
    if view.window <= WINDOWS - CHASING_WINDOWS:
        return maker(view)
    rivals = [stack for seat, stack in enumerate(view.stacks) if seat != view.seat]
    behind = max(rivals, default=0) - view.stacks[view.seat]
    if behind < 0:
        return []
    allowed = int(headroom(view.limits, view.history) * SHARE_OF_HEADROOM)
    card = dice(view).choice(possible_cards(view.cards))
    backing = [book for book in view.books if book.open and card in HITS[book.book]]
    orders = []
    for book in sorted(backing, key=lambda book: -book.hits):
        win = PAYOUT - book.yes
        quantity = min(book.depth, behind // win + 1, allowed // win)
        if quantity > 0:
            orders.append(_take(book, "yes", quantity))
            behind -= quantity * win
            allowed -= quantity * win
    return _affordable(view, orders)


def _my_turn(view: BooksView) -> bool:
    return view.phase == "window" and not view.my_orders


def _pick(view: BooksView, rng: random.Random, count: int) -> list[BookView]:
    front = [book for book in view.books if book.open and not book.exact]
    return rng.sample(front, min(count, len(front)))


def _take(book: BookView, side: Side, quantity: int) -> PlaceOrder:
    return PlaceOrder(book.book, side, book.yes if side == "yes" else book.no, quantity)


def _affordable(view: BooksView, orders: Iterable[PlaceOrder]) -> list[Command]:
    free = view.free
    commands: list[Command] = []
    for order in orders:
        if order.price * order.quantity <= free:
            commands.append(order)
            free -= order.price * order.quantity
    return commands


STRATEGIES: dict[str, Strategy] = {"taker": taker, "maker": maker, "chaser": chaser}
