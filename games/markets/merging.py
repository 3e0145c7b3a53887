"""Works out what readings change in the catalogue. The newest word on each market wins, in any order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.markets.identity import is_same_market, second_key
from games.markets.models import POLYMARKET, UNNAMED_SOURCE, Closure, Market, Status
from games.markets.reading.batch import Closed, Reading, Skipped
from games.markets.report import Report
from games.rules.auction.making import is_usable

# Allows for time zones. A date mistyped further ahead would block every honest update until then.
FUTURE_TOLERANCE = timedelta(days=1)
CONTENT = ["question", "category", "event", "earlier", "current", "span", "volume", "source", "status"]


class Merge:
    """Finds the rows to write, writes none, and adds what it found to `report`."""

    def __init__(
        self,
        news: Sequence[Reading | Closed],
        markets: QuerySet[Market],
        screen: Callable[[str], str | None],
        report: Report,
    ) -> None:
        self.report, self.screen = report, screen
        self.markets: list[Market] = []
        self.closures: list[Closure] = []
        keys = {key for item in news for key in (item.key, second_key(item.key, item.question))}
        stored = markets.in_bulk(keys, field_name="key")
        newest = self._newest(_told_apart(news, stored))
        closed = Closure.objects.in_bulk(newest)
        for key, item in newest.items():
            market = stored.get(key)
            closed_at = closed[key].as_of if key in closed else None
            if market and not _is_about(item, market.question, market.source):
                self._skip(item, f"its id belongs to a market from {market.source}")
                continue
            if market:
                report.useful_files.add(item.place.file)
            if market and (item.as_of < market.as_of or (isinstance(item, Reading) and item.date_guessed)):
                self._skip(item, "the catalogue has newer data" if item.as_of < market.as_of else "undated")
            elif isinstance(item, Closed):
                self._close(item, market, closed_at)
            elif closed_at and (item.as_of <= closed_at or item.date_guessed):
                self._skip(item, "closed since")
            elif market:
                self._update(item, market)
            else:
                self._add(item)

    def _newest(self, news: Iterable[Reading | Closed]) -> dict[str, Reading | Closed]:
        horizon = timezone.now() + FUTURE_TOLERANCE
        newest: dict[str, Reading | Closed] = {}
        for item in sorted(news, key=_recency):
            if item.as_of > horizon:
                self._skip(item, "dated in the future")
                continue
            if older := newest.get(item.key):
                self._skip(older, "repeated, and the latest was used")
                self.report.useful_files.add(older.place.file)
            newest[item.key] = item
        return newest

    def _skip(self, item: Reading | Closed, reason: str) -> None:
        self.report.skipped.append(Skipped(item.question, reason, item.place))

    def _close(self, item: Closed, market: Market | None, closed_at: datetime | None) -> None:
        if closed_at is None or closed_at < item.as_of:
            self.closures.append(Closure(key=item.key, as_of=item.as_of))
        if market and market.status not in (Status.CLOSED, Status.RETIRED):
            market.status = Status.CLOSED
            self.markets.append(market)
            self.report.retired.append(market)
        else:
            self._skip(item, item.reason)

    def _add(self, reading: Reading) -> None:
        if not reading.category:
            self._skip(reading, "fits no category")
            return
        market = Market(
            key=reading.key, category=reading.category, source=UNNAMED_SOURCE, status=reading.status
        )
        self._fill(market, reading)
        self.markets.append(market)
        self.report.added.append(market)
        self.report.useful_files.add(reading.place.file)

    def _update(self, reading: Reading, market: Market) -> None:
        before = [getattr(market, name) for name in CONTENT]
        is_newer = reading.as_of > market.as_of
        self.report.reworded += reading.question != market.question
        reopens = is_newer and market.status in (Status.CLOSED, Status.STALE)
        if reopens or (reading.status != Status.OPEN and market.status != Status.RETIRED):
            market.status = reading.status
        self._fill(market, reading)
        is_changed = before != [getattr(market, name) for name in CONTENT]
        if is_changed or is_newer:
            self.markets.append(market)
            self.report.updated.append(market)
        else:
            self.report.unchanged += 1

    def _fill(self, market: Market, reading: Reading) -> None:
        market.question, market.span, market.as_of = reading.question, reading.span, reading.as_of
        market.earlier, market.current = reading.earlier, reading.current
        market.usable = is_usable(reading.earlier, reading.current)
        market.event = reading.event or market.event
        market.source = reading.source or market.source
        if not reading.category_guessed:
            market.category = reading.category
        if reading.volume is not None:
            market.volume = reading.volume
        if market.status in (Status.OPEN, Status.TASTELESS):
            market.status = Status.TASTELESS if self.screen(market.question) else Status.OPEN


def _recency(item: Reading | Closed) -> tuple[bool, datetime, bool]:
    """Dated beats undated, and at the same moment, closed beats open."""
    return not (isinstance(item, Reading) and item.date_guessed), item.as_of, isinstance(item, Closed)


def _source(item: Reading | Closed) -> str:
    return item.source or UNNAMED_SOURCE if isinstance(item, Reading) else POLYMARKET


def _is_about(item: Reading | Closed, question: str, source: str) -> bool:
    return is_same_market(item.key, (item.question, question), (_source(item), source))


def _told_apart(news: Iterable[Reading | Closed], stored: dict[str, Market]) -> list[Reading | Closed]:
    """Gives a second id to each row whose own belongs to another sheet's market, so that both stand."""
    holders = {key: (market.question, market.source) for key, market in stored.items()}
    items = []
    for item in news:
        other_key = second_key(item.key, item.question)
        question, source = holders.setdefault(item.key, (item.question, _source(item)))
        # Polymarket's ids are never reused, so a sheet that has one may just be wording its question anew.
        collides = POLYMARKET not in (source, _source(item)) and not _is_about(item, question, source)
        items.append(replace(item, key=other_key) if collides or other_key in stored else item)
    return items
