"""What every kind of input is read into."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from games.markets.models import Status
from games.rules.money import Cents

MOST_MARKETS = 25_000
MOST_VOLUME = 10**15


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """Where an item was read: a sheet's `row`, or the count of a `market` in a JSON file."""

    file: str = ""
    unit: str = "market"
    number: int = 0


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
    place: Place = field(default=Place(), compare=False)


@dataclass(frozen=True, slots=True)
class Closed:
    key: str
    question: str
    as_of: datetime
    reason: str
    place: Place = field(default=Place(), compare=False)


@dataclass(frozen=True, slots=True)
class Skipped:
    question: str
    reason: str
    place: Place = field(default=Place(), compare=False)


Item = Reading | Closed | Skipped


@dataclass(slots=True)
class Batch:
    news: list[Reading | Closed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # What staff should know of how the files were read.
    notes: list[str] = field(default_factory=list)

    def add(self, item: Item, place: Place) -> None:
        item = replace(item, place=place)
        if isinstance(item, Skipped):
            self.skipped.append(item)
        else:
            self.news.append(item)

    def extend(self, other: "Batch") -> None:
        self.news += other.news
        self.skipped += other.skipped
        self.notes += other.notes

    def __len__(self) -> int:
        return len(self.news) + len(self.skipped)


def to_cents(dollars: Decimal) -> Cents:
    return int((dollars * 100).to_integral_value(ROUND_HALF_UP))
