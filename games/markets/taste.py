"""Keeping subjects that are tasteless in a game out of play, by the list that staff edit."""

import re
from collections.abc import Callable

from django.db import transaction

from games.markets.models import Market, Status, TastelessSubject


def load_screen() -> Callable[[str], str | None]:
    """A function from a question to the words that make it tasteless, if any."""
    phrases = TastelessSubject.objects.values_list("phrase", flat=True)
    alternatives = "|".join(_pattern(phrase) for phrase in phrases if phrase.strip("* "))
    if not alternatives:
        return lambda question: None
    pattern = re.compile(rf"(?<!\w)(?:{alternatives})(?!\w)", re.IGNORECASE)
    return lambda question: match[0] if (match := pattern.search(question.replace("’", "'"))) else None


@transaction.atomic
def rescreen() -> tuple[int, int]:
    """Apply the list as it now is. Says how many markets that took out of play, and how many it put back."""
    screen = load_screen()
    markets = Market.objects.filter(status__in=(Status.OPEN, Status.TASTELESS))
    changes: dict[Status, list[int]] = {Status.TASTELESS: [], Status.OPEN: []}
    for pk, question, status in markets.values_list("pk", "question", "status"):
        if (due := Status.TASTELESS if screen(question) else Status.OPEN) != status:
            changes[due].append(pk)
    out, back = (markets.filter(pk__in=pks).update(status=status) for status, pks in changes.items())
    return out, back


def _pattern(phrase: str) -> str:
    words = phrase.replace("’", "'").strip("* ").split()
    return r"[\s-]+".join(map(re.escape, words)) + (r"\w*" if phrase.endswith("*") else "")
