"""Tells whether a row is news of a stored market, or another market that happens to have its id."""

import hashlib
import re

from games.markets.models import KEY_LENGTH, POLYMARKET

# Ids such as 1, 27 or Q-3 count a sheet's rows, and the next sheet will use them again.
_COUNTER = re.compile(r"[^\W\d]{0,3}[-_ .#]?\d{1,5}")


def question_key(question: str) -> str:
    """The id of a row that has none."""
    return hashlib.sha256(question.casefold().encode()).hexdigest()[:20] + "q"


def second_key(key: str, question: str) -> str:
    """The id under which a market is stored when another market has its own."""
    ending = f"~{question_key(question)}"
    return key[: KEY_LENGTH - len(ending)] + ending


def is_same_market(key: str, questions: tuple[str, str], sources: tuple[str, str]) -> bool:
    """Under one id, a new question is a rewording only if one source gave both, and the id is a real name."""
    if questions[0].casefold() == questions[1].casefold():
        return True
    return sources[0] == sources[1] and (sources[0] == POLYMARKET or not _COUNTER.fullmatch(key))
