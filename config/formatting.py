"""Template filters for figures, available in every template."""

from django import template

from games.rules import money

register = template.Library()


@register.filter
def dollars(cents: int) -> str:
    return money.dollars(cents)


@register.filter
def signed_dollars(cents: int) -> str:
    return money.dollars(cents, signed=True)


@register.filter
def tokens(amount: float) -> str:
    return money.tokens(amount)


@register.filter
def signed_tokens(amount: float) -> str:
    return money.tokens(amount, signed=True)


@register.filter
def tone(amount: float) -> str:
    """The CSS class that colors a gain or a loss."""
    return "gain" if amount > 0 else "loss" if amount < 0 else "even"
