from django import template

from games.auction.screen import brief

register = template.Library()
register.filter(brief)


@register.filter
def signed_brief(cents: int) -> str:
    return brief(cents, signed=True)
