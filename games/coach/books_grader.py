"""A grade for every book on which a seat traded in Books, or passed over a good trade.

Orders are sealed, so nobody could know where rivals would trade. The choice to beat is therefore one that
needs no such knowledge: quoting both sides of every front book, one tick inside the house. It never pays more
than fair value, and what it would have earned comes from clearing it against the rivals' real orders.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from games.coach.grades import Assessment, Decision, Habit, grade_of
from games.rules.books.analysis import breakdown
from games.rules.books.clearing import Clearing, Fill, clear
from games.rules.books.house import HIGHEST_PRICE, LOWEST_PRICE, PAYOUT, Quote, quotes
from games.rules.books.orders import Order
from games.rules.books.play import Books
from games.rules.money import tokens
from games.rules.polyzoa.deck import FRONT_BOOKS, Cards, Side, label

VERSION = 2
# About the house's spread on its whole depth of 20 contracts.
YARDSTICK = 50
# Contracts on each side. A starting stack can reserve this many on all nine front books.
QUOTE_SIZE = 10

HABITS = {
    "paid_spread": Habit(
        "Paying the spread", "The house's price is always worse than fair. Name your own price, and wait."
    ),
    "overpaid": Habit(
        "Paying far above fair value",
        "A large order moves the price against you. Count the cards left, and keep your price below fair.",
    ),
    "traded_alone": Habit(
        "Trading with only the house",
        "Alone at a table, every trade loses on average, so it is best to make none. To earn the spread, "
        "invite a friend or try Make a market in the trainer.",
    ),
    "passed_trade": Habit(
        "Letting the house have the trades",
        "When rivals take the house's price, quote one tick better and earn the spread yourself.",
    ),
}


def assess(books: Books, seat: int) -> Assessment:
    return Assessment(grade_table(books, seat), round(breakdown(books, seat).split.skill))


def grade_table(books: Books, seat: int) -> tuple[Decision, ...]:
    return tuple(
        decision for clearing in books.clearings for decision in _judge_window(books, clearing, seat)
    )


def _judge_window(books: Books, clearing: Clearing, seat: int) -> Iterator[Decision]:
    table = books.table
    turned = table.cards[: clearing.window - 1]
    rivals = [fill.order for fill in clearing.fills if fill.order.seat != seat]
    wanted = {order.book for order in rivals}
    inside = [
        order
        for order in _quote_inside(seat, turned, table.history[len(turned)][seat])
        if order.book in wanted
    ]
    mine, possible = _filled(clearing, seat), _filled(clear([*rivals, *inside], turned, table.seats), seat)
    for book, quote in quotes(turned).items():
        made, open_to_me = ([fill for fill in fills if fill.order.book == book] for fills in (mine, possible))
        if made or open_to_me:
            cost, sentence, habit = _judge_book(quote, made, open_to_me)
            if habit and table.seats == 1:
                habit = "traded_alone"
            yield Decision(str(clearing.window), label(book), "trade", book, cost, YARDSTICK, sentence, habit)


def _judge_book(quote: Quote, made: Sequence[Fill], possible: Sequence[Fill]) -> tuple[int, str, str]:
    earned, on_offer = _expected(quote, made), _expected(quote, possible)
    cost = max(0, round(on_offer - earned))
    sentence = f"You bought {_trades(quote, made)}." if made else "You made no trade."
    if grade_of(cost, YARDSTICK) == "best":
        return cost, sentence, ""
    if earned < 0:
        sentence += f" That loses {tokens(float(-earned))} on average."
    if possible:
        sentence += (
            f" Quoting one tick inside the house would have bought {_trades(quote, possible)},"
            f" and gained {tokens(float(on_offer))} on average."
        )
    if earned >= 0:
        return cost, sentence, "passed_trade"
    beyond_the_house = any(fill.cost > fill.filled * _house_price(quote, fill.order.side) for fill in made)
    return cost, sentence, "overpaid" if beyond_the_house else "paid_spread"


def _quote_inside(seat: int, turned: Cards, stack: int) -> Iterator[Order]:
    front = {book: quote for book, quote in quotes(turned).items() if book in FRONT_BOOKS}
    for book, quote in front.items():
        size = min(QUOTE_SIZE, stack // (PAYOUT * len(front)))
        prices: dict[Side, int] = {"yes": quote.bid + 1, "no": PAYOUT - quote.ask + 1}
        for side, price in prices.items():
            if size and LOWEST_PRICE <= price <= HIGHEST_PRICE:
                yield Order(seat, book, side, price, size)


def _filled(clearing: Clearing, seat: int) -> list[Fill]:
    return [fill for fill in clearing.fills if fill.order.seat == seat and fill.filled]


def _house_price(quote: Quote, side: Side) -> int:
    return quote.ask if side == "yes" else PAYOUT - quote.bid


def _fair(quote: Quote, side: Side) -> Fraction:
    return quote.fair if side == "yes" else PAYOUT - quote.fair


def _expected(quote: Quote, fills: Sequence[Fill]) -> Fraction:
    return sum((_fair(quote, fill.order.side) * fill.filled - fill.cost for fill in fills), Fraction(0))


def _trades(quote: Quote, fills: Sequence[Fill]) -> str:
    return " and ".join(
        f"{fill.filled:,} {fill.order.side.upper()} at {fill.cost // fill.filled},"
        f" worth {float(_fair(quote, fill.order.side)):.1f} each"
        for fill in fills
    )
