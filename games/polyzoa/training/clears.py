"""Books: where does it clear?"""

from dataclasses import dataclass
from random import Random

from games.polyzoa.screens import ladder
from games.polyzoa.training.decks import deal, open_book
from games.rules.books.clearing import Trade, clear
from games.rules.books.house import HIGHEST_PRICE, HOUSE_DEPTH, LOWEST_PRICE, Quote, quotes
from games.rules.books.orders import Order, side_price
from games.rules.money import tokens
from games.rules.polyzoa.deck import Book, Cards, Side, label
from games.training.answers import Choice, Choices
from games.training.parts import PuzzleKind, Question, Verdict

CHOICES = 4
# For each level: how many orders there are, and the sizes that they come in.
LEVELS = (
    (1, (5, 10, 15)),
    (2, (5, 10, 15)),
    (2, (10, 15, 25)),
    (3, (5, 10, 15, 25)),
    (5, (5, 10, 15, 25)),
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    turned: Cards
    book: Book
    orders: tuple[Order, ...]
    prices: tuple[int, ...] = ()

    @property
    def trade(self) -> Trade | None:
        return next(iter(clear(self.orders, self.turned, len(self.orders)).trades), None)


class WhereItClears(PuzzleKind[Puzzle]):
    key = "books-clears"
    theme = "Clearing"
    template = "polyzoa/training/clears.html"
    shape = Puzzle
    levels = (900, 1200, 1450, 1700, 1950)

    def make(self, rng: Random, level: int) -> Puzzle:
        count, sizes = LEVELS[level]
        while True:
            turned = deal(rng, rng.randint(0, 10))
            book = open_book(rng, turned)
            quote = quotes(turned)[book]
            if quote.fair < 15:
                continue
            orders = tuple(_order(rng, seat, book, quote, rng.choice(sizes)) for seat in range(count))
            trade = Puzzle(turned, book, orders).trade
            # Past the second level, a book that clears at the house's own price would be too easy.
            if trade and (level < 2 or trade.price not in (quote.bid, quote.ask) or rng.random() < 0.15):
                return Puzzle(turned, book, orders, _prices(rng, trade, orders))

    def ask(self, puzzle: Puzzle) -> Question:
        def side(wanted: Side) -> list[tuple[int, int]]:
            orders = [(side_price(wanted, o.price), o.quantity) for o in puzzle.orders if o.side == wanted]
            return sorted(orders, reverse=wanted == "yes")

        quote = quotes(puzzle.turned)[puzzle.book]
        return Question(
            f"Where does {label(puzzle.book)} clear?",
            Choices(tuple(Choice(str(price)) for price in puzzle.prices)),
            {
                "quote": quote,
                "fair": float(quote.fair),
                "depth": HOUSE_DEPTH,
                "buyers": side("yes"),
                "sellers": side("no"),
            },
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        trade, given = puzzle.trade, puzzle.prices[int(answer)]
        assert trade
        off = tokens(abs(given - trade.price) * trade.quantity)
        return Verdict(
            given == trade.price,
            puzzle.prices.index(trade.price),
            answer=f"It clears at {trade.price}.",
            cost=""
            if given == trade.price
            else f"You said {given}, a difference of {off} tokens on {trade.quantity} contracts.",
            why="Everyone trades at that one price, however keen their own order was.",
            picture={
                "trade": trade,
                "no_price": side_price("no", trade.price),
                "ladder": ladder.draw(trade),
                "window": len(puzzle.turned) + 1,
                "fair": float(trade.quote.fair),
            },
        )


def _order(rng: Random, seat: int, book: Book, quote: Quote, quantity: int) -> Order:
    """Mostly keen enough to trade: a buyer above fair value, or a seller below it."""
    side: Side = rng.choice(("yes", "no"))
    keenness = rng.randint(-3, 9)
    price = round(quote.fair) + (keenness if side == "yes" else -keenness)
    return Order(seat, book, side, side_price(side, price), quantity)


def _prices(rng: Random, trade: Trade, orders: tuple[Order, ...]) -> tuple[int, ...]:
    """The answer, among the prices that a player would be tempted by."""
    quote = trade.quote
    tempting = {quote.bid, quote.ask, round(quote.fair), *(side_price(o.side, o.price) for o in orders)}
    near = [
        price for price in range(trade.price - 3, trade.price + 4) if LOWEST_PRICE <= price <= HIGHEST_PRICE
    ]
    wrong = [*rng.sample(sorted(tempting), len(tempting)), *rng.sample(near, len(near))]
    return tuple(sorted(list(dict.fromkeys([trade.price, *wrong]))[:CHOICES]))
