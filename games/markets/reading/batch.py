"""What every kind of input is read into."""

import unicodedata
from dataclasses import dataclass, field
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from games.markets.models import Status
from games.rules.money import Cents

MOST_MARKETS = 25_000
MOST_VOLUME = 10**15
# Invisible, but emoji and Persian need them.
_JOINERS = "\u200c\u200d"


class BadFile(Exception):
    """Says where, why, and how to mend it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """One market at one time. An empty event, source or volume leaves the stored one alone."""

    key: str
    question: str
    category: str
    earlier: Cents
    current: Cents
    as_of: datetime
    event: str = ""
    span: str = ""
    volume: int | None = None
    source: str = ""
    status: Status = Status.OPEN
    # A guess serves a new market, and never overwrites a stored one.
    category_guessed: bool = False
    date_guessed: bool = False


@dataclass(frozen=True, slots=True)
class Closed:
    key: str
    question: str
    as_of: datetime
    reason: str


@dataclass(frozen=True, slots=True)
class Skipped:
    question: str
    reason: str


@dataclass(slots=True)
class Batch:
    news: list[Reading | Closed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, item: Reading | Closed | Skipped) -> None:
        if isinstance(item, Skipped):
            self.skipped.append(item)
        else:
            self.news.append(item)

    def extend(self, other: "Batch") -> None:
        self.news += other.news
        self.skipped += other.skipped

    def __len__(self) -> int:
        return len(self.news) + len(self.skipped)


def to_cents(dollars: Decimal) -> Cents:
    return int((dollars * 100).to_integral_value(ROUND_HALF_UP))


def tidy(text: str) -> str:
    """One line, with single spaces and no invisible characters."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return line
    kept = (c for c in line if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")
