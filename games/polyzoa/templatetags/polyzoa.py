"""Polyzoa's cards in templates. They need css/polyzoa-cards.css.

Every viewer of a table is sent the same cards, so each arrangement is rendered once.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string

from games.rules.polyzoa import deck
from games.rules.polyzoa.deck import Card, Cards

register = template.Library()
register.filter("card_name", deck.label)

_GRID_ORDER = (
    *(f"{color}-{character}" for character in deck.CHARACTERS for color in deck.COLORS),
    *deck.WILDS,
)


@register.simple_tag(name="card")
@cache
def one_card(card: Card, large: bool = False) -> str:
    return render_to_string("polyzoa/card.html", {"card": card, "large": large})


@register.simple_tag
def deck_grid(turned: Iterable[Card]) -> str:
    """All 19 cards, with those that have turned marked as gone."""
    return _deck_grid(tuple(turned))


@lru_cache(maxsize=512)
def _deck_grid(turned: Cards) -> str:
    left = deck.unseen(turned)
    places = [(deck.face(name), name in left) for name in _GRID_ORDER]
    return render_to_string("polyzoa/deck.html", {"places": places})


@register.simple_tag
def turned_cards(turned: Iterable[Card]) -> str:
    return _turned_cards(tuple(turned))


@lru_cache(maxsize=512)
def _turned_cards(turned: Cards) -> str:
    return render_to_string("polyzoa/turned.html", {"cards": turned})


@register.inclusion_tag("polyzoa/rules_fairness.html")
def fairness_rules(game: str) -> dict[str, int]:
    """The lock, the dealer, the proof and the breakers, with the limits that this site has set."""
    card_limit, table_limit = settings.POLYZOA_BREAKERS[game]
    return {"card_limit": card_limit, "table_limit": table_limit}
