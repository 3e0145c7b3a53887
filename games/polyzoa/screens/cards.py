"""Polyzoa's cards as HTML, for templates of either engine."""

from collections.abc import Iterable
from functools import cache, lru_cache

from games.rooms.web.jinja import macro, remembered
from games.rules.polyzoa import deck
from games.rules.polyzoa.deck import Card, Cards

_GRID_ORDER = (
    *(f"{color}-{character}" for character in deck.CHARACTERS for color in deck.COLORS),
    *deck.WILDS,
)
_turned_cards = remembered("polyzoa/cards.jinja#turned_cards")


@cache
def card(name: Card, large: bool = False) -> str:
    return macro("polyzoa/cards.jinja#card")(name, large)


def turned_cards(turned: Iterable[Card]) -> str:
    return _turned_cards(tuple(turned))


def deck_grid(turned: Iterable[Card]) -> str:
    """All 19 cards, with those that have turned marked as gone."""
    return _deck_grid(tuple(turned))


def gone_from_grid(turned: Cards) -> list[int]:
    """The places in the grid of the cards that have turned."""
    left = deck.unseen(turned)
    return [place for place, name in enumerate(_GRID_ORDER) if name not in left]


@lru_cache(maxsize=512)
def _deck_grid(turned: Cards) -> str:
    left = deck.unseen(turned)
    return macro("polyzoa/cards.jinja#deck_grid")([(deck.face(name), name in left) for name in _GRID_ORDER])
