"""Books as numbers. A policy trades the nine front books, and not the exact cards."""

from collections.abc import Iterator, Sequence

from games.envs.encoding import TABLE_FEATURES, Encoding, table_features
from games.rules.books.house import HIGHEST_PRICE, HOUSE_DEPTH, HOUSE_REACH, LOWEST_PRICE, PAYOUT
from games.rules.books.orders import PlaceOrder, side_price
from games.rules.books.view import BooksView
from games.rules.polyzoa.deck import FRONT_BOOKS, SIDES

LARGEST_ORDER = HOUSE_DEPTH
LARGE_VOLUME = 100
FEATURES_A_BOOK = 8


def features(view: BooksView) -> Iterator[float]:
    yield from table_features(view)
    trades = {trade.book: trade for trade in view.clearing.trades} if view.clearing else {}
    filled = {(fill.book, fill.side): fill.filled for fill in view.clearing.my_fills} if view.clearing else {}
    for book in view.books[: len(FRONT_BOOKS)]:
        yield book.open
        yield book.hits / max(book.left, 1)
        yield book.yes / PAYOUT
        yield book.no / PAYOUT
        trade = trades.get(book.book)
        yield trade.quantity / LARGE_VOLUME if trade else 0
        yield float(trade.price - trade.quote.fair) / HOUSE_REACH if trade else 0
        yield from (filled.get((book.book, side), 0) / LARGEST_ORDER for side in SIDES)


def decode(view: BooksView, action: Sequence[float]) -> list[PlaceOrder]:
    """Each book has a size and a price for YES, and then for NO. A price is measured from fair value."""
    if view.my_orders:
        return []
    orders, free = [], view.free
    numbers = iter(action)
    for book in view.books[: len(FRONT_BOOKS)]:
        highest = HIGHEST_PRICE
        for side in SIDES:
            size, offset = next(numbers), next(numbers)
            fair = side_price(side, round(PAYOUT * book.hits / book.left))
            price = min(max(fair + round(offset * HOUSE_REACH), LOWEST_PRICE), highest)
            if not book.open or price < LOWEST_PRICE:
                continue
            if (quantity := min(round(size * LARGEST_ORDER), free // price)) > 0:
                orders.append(PlaceOrder(book.book, side, price, quantity))
                free -= price * quantity
                # Any higher, and my NO would trade with my own YES.
                highest = PAYOUT - price - 1
    return orders


ENCODING = Encoding(
    TABLE_FEATURES + FEATURES_A_BOOK * len(FRONT_BOOKS), 4 * len(FRONT_BOOKS), features, decode
)
