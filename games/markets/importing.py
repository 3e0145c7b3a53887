"""Bringing readings into the catalogue. The newest word on each market wins, in whatever order it arrives."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.markets.models import POLYMARKET, UNNAMED_SOURCE, Closure, Market, Status
from games.markets.reading.batch import Batch, Closed, Reading, Skipped
from games.markets.report import Report
from games.markets.taste import load_screen
from games.rules.auction.making import is_usable

# Allows for time zones. A date mistyped further ahead would block every honest update until then.
FUTURE_TOLERANCE = timedelta(days=1)
_CONTENT = ["question", "category", "event", "earlier", "current", "span", "volume", "source", "status"]
_ROWS_PER_QUERY = 500


def preview(batch: Batch) -> Report:
    return _Merge(batch, Market.objects.all()).report


@transaction.atomic
def store(batch: Batch) -> Report:
    merge = _Merge(batch, Market.objects.select_for_update())
    for market in merge.markets:
        market.pk = None
    Market.objects.bulk_create(
        merge.markets,
        _ROWS_PER_QUERY,
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=[*_CONTENT, "as_of", "usable"],
    )
    Closure.objects.bulk_create(
        merge.closures, _ROWS_PER_QUERY, update_conflicts=True, unique_fields=["key"], update_fields=["as_of"]
    )
    return merge.report


class _Merge:
    """Works out the rows to write, and writes none."""

    def __init__(self, batch: Batch, markets: QuerySet[Market]) -> None:
        self.report = Report(skipped=list(batch.skipped))
        self.markets: list[Market] = []
        self.closures: list[Closure] = []
        self.screen = load_screen()
        newest = self._newest(batch.news)
        stored = markets.in_bulk(newest, field_name="key")
        closed = Closure.objects.in_bulk(newest)
        for key, item in newest.items():
            market = stored.get(key)
            closed_at = closed[key].as_of if key in closed else None
            if market and _is_another_market(item, market):
                self._skip(item, f"its id belongs to a market from {market.source}")
            elif market and (item.as_of < market.as_of or (isinstance(item, Reading) and item.date_guessed)):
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
            newest[item.key] = item
        return newest

    def _skip(self, item: Reading | Closed, reason: str) -> None:
        self.report.skipped.append(Skipped(item.question, reason))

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

    def _update(self, reading: Reading, market: Market) -> None:
        before = [getattr(market, name) for name in _CONTENT]
        is_newer = reading.as_of > market.as_of
        self.report.reworded += reading.question != market.question
        if is_newer and market.status in (Status.CLOSED, Status.STALE):
            market.status = reading.status
        self._fill(market, reading)
        is_changed = before != [getattr(market, name) for name in _CONTENT]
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


def _is_another_market(item: Reading | Closed, market: Market) -> bool:
    """Two sources may number their markets alike. Within one source, a new question is a rewording."""
    source = item.source or UNNAMED_SOURCE if isinstance(item, Reading) else POLYMARKET
    return source != market.source and item.question != market.question
