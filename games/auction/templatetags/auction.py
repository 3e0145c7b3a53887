from django import template

from games.rules.auction.bidding import STREET_NAMES
from games.rules.money import brief

register = template.Library()
register.filter(brief)


@register.filter
def signed_brief(cents: int) -> str:
    return brief(cents, signed=True)


@register.filter
def street_name(street: int) -> str:
    return STREET_NAMES[street]
