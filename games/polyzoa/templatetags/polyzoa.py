"""Polyzoa's cards and rules in Django templates. The cards need css/polyzoa-cards.css."""

from django import template
from django.conf import settings

from games.polyzoa.screens import cards
from games.rules.polyzoa import deck

register = template.Library()
register.filter("card_name", deck.label)
register.simple_tag(cards.card, name="card")
register.simple_tag(cards.deck_grid)
register.simple_tag(cards.turned_cards)


@register.inclusion_tag("polyzoa/rules_fairness.html")
def fairness_rules(game: str) -> dict[str, int]:
    """The lock, the dealer, the proof and the breakers, with the limits that this site has set."""
    card_limit, table_limit = settings.POLYZOA_BREAKERS[game]
    return {"card_limit": card_limit, "table_limit": table_limit}


@register.inclusion_tag("books/blanks.html")
def blank_deck_and_books() -> dict[str, tuple[str, ...]]:
    return {"front_books": deck.FRONT_BOOKS, "exact_books": deck.EXACT_CARDS}
