"""Prices and volumes as people type them. Each reader raises ValueError with the cause."""

import re
from decimal import Decimal
from typing import Literal

from games.markets.reading.batch import MOST_VOLUME, to_cents
from games.rules.money import Cents

Unit = Literal["dollars", "cents"]

_PRICE = re.compile(
    r"(?P<dollars>\$)? ?\+?(?P<number>(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d{1,2})?) ?"
    r"(?:(?P<cents>[%¢c]|cents?)|(?P<dollars_after>\$|usd))?",
    re.IGNORECASE,
)
_AMOUNTS = {
    mark: re.compile(
        rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{2,3}})*[{group} '’]\d{{3}})"
        rf"(?:[{mark}]\d+)?(?:e\+?\d{{1,2}})?",
        re.IGNORECASE,
    )
    for mark, group in ((".", ","), (",", "."))
}
_CENTS_IN_A_HEADING = re.compile(r"[%¢]|(?<![a-z])(?:cents?|percent(?:age)?|pct)(?![a-z])|[(\[]c[)\]]", re.I)
_CURRENCY = re.compile(r"^(?:us\$|\$|usd) ?| ?(?:\$|usd)$", re.IGNORECASE)


def _split_price(text: str) -> tuple[Decimal, Unit | None] | None:
    match = _PRICE.fullmatch(text)
    if not match:
        return None
    number = Decimal(match["number"].replace(",", "."))
    if match["cents"]:
        return None if match["dollars"] else (number, "cents")
    return number, "dollars" if match["dollars"] or match["dollars_after"] else None


def heading_says_cents(heading: str) -> bool:
    """By whole words only: “most recent” says nothing of cents."""
    return bool(_CENTS_IN_A_HEADING.search(heading))


def _bare_numbers(prices: list[str]) -> list[Decimal]:
    return [split[0] for text in prices if (split := _split_price(text)) and split[1] is None]


def look_like_dollars(prices: list[str]) -> bool:
    """True if every price without a unit is under 1, which would be under a cent."""
    bare = _bare_numbers(prices)
    return any(bare) and all(number < 1 for number in bare)


def bare_unit(prices: list[str]) -> Unit:
    """Numbers with no unit are cents only when all of them are too large to be dollars."""
    bare = _bare_numbers(prices)
    return "cents" if bare and all(number > 1 for number in bare) else "dollars"


def decimal_mark(prices: list[str]) -> str | None:
    """Prices have no thousands, so they show which mark the file uses."""
    marks = {mark for text in prices for mark in ".," if mark in text}
    return marks.pop() if len(marks) == 1 else None


def read_price(text: str, unit_if_bare: Unit) -> Cents:
    split = _split_price(text)
    if split is None:
        raise ValueError("is not a price. Write one from 0 to 1, like 0.65, or 65¢ or 65%")
    number, unit = split
    dollars = number / 100 if (unit or unit_if_bare) == "cents" else number
    if dollars <= 1:
        return to_cents(dollars)
    if unit is None and number <= 100:
        raise ValueError(
            "is above 1, while other prices in the file run from 0 to 1. "
            f"If it is in cents, write {text}¢, or put (¢) in the column's heading"
        )
    raise ValueError("is more than $1, the most that a contract pays")


def read_volume(text: str, mark: str | None) -> int:
    digits = _CURRENCY.sub("", text)
    meanings = {
        candidate: Decimal(re.sub(rf"[^\deE{candidate}]", "", digits).replace(",", "."))
        for candidate, pattern in _AMOUNTS.items()
        if pattern.fullmatch(digits)
    }
    if not meanings:
        raise ValueError("is not an amount of dollars. Write one like 125000")
    if len(set(meanings.values())) > 1 and mark is None:
        raise ValueError("could hold thousands or decimals. Write it without a separator")
    amount = meanings[mark] if mark in meanings else next(iter(meanings.values()))
    if amount > MOST_VOLUME:
        raise ValueError("is too large")
    return round(amount)


def read_change(text: str) -> Decimal:
    """A rise or fall in a price, in dollars."""
    falls = text.startswith(("-", "−", "–"))
    split = _split_price(text[1:] if falls else text)
    if split is None:
        raise ValueError("is not a change of price. Write one like 0.07 or -0.07")
    number, unit = split
    return (-number if falls else number) / (100 if unit == "cents" else 1)
