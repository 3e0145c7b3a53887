"""The 19 cards, and the 25 books that say something about one."""

from functools import lru_cache
from typing import Literal

from games.rules.refusal import Refusal

COLORS = ("blue", "green", "yellow", "red")
CHARACTERS = ("lion", "man", "ox", "eagle")
WILD = "wild"
WILDS = ("wild-1", "wild-2", "wild-3")
EXACT_CARDS = tuple(f"{color}-{character}" for color in COLORS for character in CHARACTERS)
NAMES = (*EXACT_CARDS, *WILDS)
DECK_SIZE = len(NAMES)

FRONT_BOOKS = (*COLORS, *CHARACTERS, WILD)
BOOKS = (*FRONT_BOOKS, *EXACT_CARDS)

# A card as it shows: "blue-lion" … or "wild". Only the shuffle tells the three wilds apart.
Card = str
Cards = tuple[Card, ...]
Book = str
Side = Literal["yes", "no"]
SIDES: tuple[Side, Side] = ("yes", "no")


def check_side(side: Side) -> None:
    if side not in SIDES:
        raise Refusal("bad_side", "The side is yes or no.")


def face(name: str) -> Card:
    return WILD if name in WILDS else name


# For each book, the cards that make it YES, by face and by name.
HITS: dict[Book, frozenset[str]] = {
    book: frozenset(name for name in (*NAMES, WILD) if book == name or book in name.split("-"))
    for book in BOOKS
}


def label(book: Book) -> str:
    """A book or a card as a heading: "Blue", "Blue lion", "Wild"."""
    return book.replace("-", " ").capitalize()


@lru_cache(maxsize=1024)
def unseen(turned: Cards) -> frozenset[str]:
    """The names of the cards still in the deck."""
    return frozenset(NAMES).difference(turned, WILDS[: turned.count(WILD)])


def possible_cards(turned: Cards) -> list[Card]:
    """The equally likely next cards, a wild once for each that is left."""
    return [face(name) for name in sorted(unseen(turned))]


def only_wilds_left(turned: Cards) -> bool:
    return unseen(turned) <= HITS[WILD]
