"""The games that this site offers, and their own settings."""

from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import text
from games.rules.polyzoa.breakers import BOOKS_LIMITS, TICKETS_LIMITS, Limits

GAME_APPS = ["games.auction", "games.polyzoa"]

_LARGEST_LIMIT = 10**9


def _limit(name: str, standard: int) -> int:
    value = text(name).strip() or str(standard)
    if not value.isdecimal() or int(value) > _LARGEST_LIMIT:
        raise ImproperlyConfigured(
            f"{name} must be a whole number of tokens, such as {standard}, not {value}."
        )
    return int(value)


def _limits(game: str, standard: Limits) -> tuple[int, int]:
    return (
        _limit(f"BURNCARD_{game}_CARD_LIMIT", standard.card),
        _limit(f"BURNCARD_{game}_TABLE_LIMIT", standard.table),
    )


# The most that the house may lose on one card, and over a table. A table keeps those that it started with.
POLYZOA_BREAKERS = {"books": _limits("BOOKS", BOOKS_LIMITS), "tickets": _limits("TICKETS", TICKETS_LIMITS)}
