"""A simulated crowd that trades against one market maker's quote, through the real clearing.

The maker stands in for the house, which takes no part. The crowd sees the quote. Each careless trader has a
rough guess at fair value, and trades if the quote looks good by that guess. The counters know fair value,
and trade only when the quote is on the wrong side of it.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from random import Random

from games.rules.books.clearing import Fill, clear
from games.rules.books.house import HIGHEST_PRICE, LOWEST_PRICE, PAYOUT, quotes
from games.rules.books.orders import Order
from games.rules.polyzoa.deck import Book, Cards

MAKER_SIZE = 20
CARELESS = 6
CARELESS_SIZE = 5
# A careless guess is fair value plus one of these, each as likely as the others.
ERRORS = range(-6, 7)
COUNTERS = 2
COUNTER_SIZE = 10
MAKER = 0


@dataclass(frozen=True, slots=True)
class Market:
    """The maker buys YES at `bid` and sells it at `ask`."""

    turned: Cards
    book: Book
    bid: int
    ask: int

    @classmethod
    def around(cls, turned: Cards, book: Book, middle: int, margin: int) -> "Market":
        return cls(turned, book, max(middle - margin, LOWEST_PRICE), min(middle + margin, HIGHEST_PRICE))

    @property
    def fair(self) -> Fraction:
        return quotes(self.turned)[self.book].fair

    @property
    def counters(self) -> int:
        """How many counters buy from the maker. It is negative if they sell."""
        return COUNTERS * ((self.ask < self.fair) - (self.bid > self.fair))

    def careless_chances(self) -> tuple[Fraction, Fraction]:
        """The chance that one careless trader buys, and that they sell."""
        guesses = [self.fair + error for error in ERRORS]
        buys, sells = sum(guess >= self.ask for guess in guesses), sum(guess <= self.bid for guess in guesses)
        return Fraction(buys, len(guesses)), Fraction(sells, len(guesses))

    def draw_careless(self, rng: Random) -> tuple[int, int]:
        """How many careless traders buy this time, and how many sell."""
        guesses = [self.fair + rng.choice(ERRORS) for _ in range(CARELESS)]
        return sum(guess >= self.ask for guess in guesses), sum(guess <= self.bid for guess in guesses)

    def maker_fill(self, buyers: int, sellers: int) -> Fill | None:
        """Clear the book. It clears at one price, so at most one of the maker's two orders fills."""
        bids = [CARELESS_SIZE] * buyers + [COUNTER_SIZE] * max(self.counters, 0)
        offers = [CARELESS_SIZE] * sellers + [COUNTER_SIZE] * max(-self.counters, 0)
        orders = [
            Order(MAKER, self.book, "yes", self.bid, MAKER_SIZE),
            Order(MAKER, self.book, "no", PAYOUT - self.ask, MAKER_SIZE),
            *(Order(seat, self.book, "yes", self.ask, size) for seat, size in enumerate(bids, 1)),
            *(
                Order(seat, self.book, "no", PAYOUT - self.bid, size)
                for seat, size in enumerate(offers, 1 + len(bids))
            ),
        ]
        fills = clear(orders, self.turned, seats=1 + CARELESS + COUNTERS, with_house=False).fills
        return next((fill for fill in fills if fill.order.seat == MAKER and fill.filled), None)

    def edge(self, fill: Fill | None) -> Fraction:
        """What a fill is worth at fair value, less what it cost."""
        if fill is None:
            return Fraction(0)
        return (self.fair if fill.order.side == "yes" else PAYOUT - self.fair) * fill.filled - fill.cost

    def expected_profit(self) -> float:
        """The maker's edge, averaged over every crowd that could come."""
        buy, sell = map(float, self.careless_chances())
        idle = float(1 - sum(self.careless_chances()))
        # A careless buyer and a careless seller trade with each other, so only the difference matters.
        chances: dict[int, float] = defaultdict(float)
        for buyers in range(CARELESS + 1):
            for sellers in range(CARELESS + 1 - buyers):
                ways = comb(CARELESS, buyers) * comb(CARELESS - buyers, sellers)
                chance = ways * buy**buyers * sell**sellers * idle ** (CARELESS - buyers - sellers)
                chances[buyers - sellers] += chance
        return sum(
            chance * self.edge(self.maker_fill(max(net, 0), max(-net, 0)))
            for net, chance in chances.items()
            if chance
        )
