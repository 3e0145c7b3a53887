from fractions import Fraction

from django import template

from games.rules import money

register = template.Library()


@register.filter
def about(cents: int) -> str:
    """An estimate, to the dollar: cents would claim more than is known."""
    return money.dollars(round(cents, -2))


@register.filter
def tenths(amount: Fraction) -> str:
    return f"{float(amount):.1f}"


@register.filter
def percent(share: Fraction) -> str:
    return f"{float(share):.0%}"


@register.filter
def edge(share: Fraction) -> str:
    return f"{float(share):+.1%}".replace("-", "−") if share else "0%"
