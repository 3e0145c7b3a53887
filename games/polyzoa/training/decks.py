"""What Polyzoa's puzzles share: a part-dealt deck, and the picture of what is left in it."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from games.rules.books.house import quotes
from games.rules.polyzoa.deck import FRONT_BOOKS, NAMES, Book, Card, Cards, face, unseen


def deal(rng: Random, count: int) -> Cards:
    return tuple(face(name) for name in rng.sample(NAMES, count))


def open_book(rng: Random, turned: Cards) -> Book:
    """A color, a character or Wild, whose answer isn't certain yet."""
    return rng.choice([book for book in FRONT_BOOKS if book in quotes(turned)])


@dataclass(frozen=True, slots=True)
class Lineup:
    """The cards left in one row, with those that hit first. Their share of its width is the chance."""

    what: str
    hits: list[Card]
    misses: list[Card]

    @property
    def left(self) -> int:
        return len(self.hits) + len(self.misses)


def line_up(turned: Cards, hitting: Collection[str], what: str) -> Lineup:
    left = sorted(unseen(turned))
    return Lineup(
        what,
        hits=[face(name) for name in left if name in hitting],
        misses=[face(name) for name in left if name not in hitting],
    )
