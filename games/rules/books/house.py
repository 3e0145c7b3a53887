"""The house's prices and depth. Prices here are YES prices."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, floor

from games.rules.polyzoa.deck import BOOKS, HITS, Book, Cards, unseen

PAYOUT = 100
LOWEST_PRICE = 1
HIGHEST_PRICE = 99
HOUSE_MARGIN = 2
HOUSE_DEPTH = 20
HOUSE_REACH = 15


@dataclass(frozen=True, slots=True)
class Quote:
    """The house buys from `bid` down to `lowest`, and sells from `ask` up to `highest`."""

    hits: int
    left: int
    bid: int
    ask: int
    lowest: int
    highest: int

    @property
    def fair(self) -> Fraction:
        return Fraction(PAYOUT * self.hits, self.left)

    def sells(self, price: int) -> int:
        return HOUSE_DEPTH + price - self.ask if self.ask <= price <= self.highest else 0

    def buys(self, price: int) -> int:
        return HOUSE_DEPTH + self.bid - price if self.lowest <= price <= self.bid else 0


@cache
def quote(hits: int, left: int) -> Quote:
    """The house never trades within two ticks of fair value, nor more than fifteen from it."""
    fair = Fraction(PAYOUT * hits, left)
    return Quote(
        hits,
        left,
        bid=floor(fair - HOUSE_MARGIN),
        ask=ceil(fair + HOUSE_MARGIN),
        lowest=max(LOWEST_PRICE, ceil(fair - HOUSE_REACH)),
        highest=min(HIGHEST_PRICE, floor(fair + HOUSE_REACH)),
    )


@lru_cache(maxsize=1024)
def quotes(turned: Cards) -> dict[Book, Quote]:
    """A quote for each open book. A book whose answer is certain is closed."""
    deck = unseen(turned)
    hits = {book: len(HITS[book] & deck) for book in BOOKS}
    return {book: quote(count, len(deck)) for book, count in hits.items() if 0 < count < len(deck)}
