"""Which markets are in play, and the dealing of a lot from them."""

import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil
from time import monotonic

from games.bots.samples import sample_quotes
from games.markets.models import CATEGORIES, SAMPLE, Market, MarketQuerySet, Status
from games.markets.samples import sample_markets
from games.rules.auction.lot import LOT_SIZE, Lot
from games.rules.auction.making import Quote, TooFewMarkets, make_lot

# Different questions that a category needs before it is dealt.
ENOUGH = 2 * LOT_SIZE
# A lot is made from about this many markets, so that a large catalogue is never loaded whole.
SHORTLIST = 40
# How long a process may go on dealing without the markets that have just been added.
LISTING_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Shelf:
    """The markets in play in one category: all imported, or all samples."""

    category: str
    is_sample: bool
    # The samples straight from their file, when the database holds none to deal.
    unsaved: tuple[Market, ...] = ()

    @property
    def count(self) -> int:
        return len(self.unsaved) or self.stored().count()

    def stored(self) -> MarketQuerySet:
        markets = Market.objects.playable().filter(category=self.category)
        return markets.filter(source=SAMPLE) if self.is_sample else markets.exclude(source=SAMPLE)


def shelves() -> list[Shelf]:
    """Every category in play, the standard ones first. Never empty."""
    stored = Market.objects.filter(status=Status.OPEN).values_list("category", flat=True).distinct()
    spare = {} if Market.objects.filter(source=SAMPLE).exists() else _unsaved_samples()
    found = []
    for category in _standard_order({*stored, *spare}):
        choices = Shelf(category, is_sample=False), Shelf(category, is_sample=True)
        if shelf := next(filter(_has_enough, choices), spare.get(category)):
            found.append(shelf)
    return found or [_unsaved_samples()[category] for category in _standard_order(set(_unsaved_samples()))]


def deal_lot(rng: random.Random) -> Lot:
    """The markets themselves are read afresh, so one that has been retired is never dealt."""
    with suppress(TooFewMarkets):
        return _listing(monotonic() // LISTING_SECONDS).make_lot(rng, quotes={})
    _listing.cache_clear()
    return Catalogue().deal(rng)


@lru_cache(maxsize=1)
def _listing(period: float) -> "Catalogue":
    return Catalogue()


def _standard_order(categories: set[str]) -> list[str]:
    return [name for name in CATEGORIES if name in categories] + sorted(categories.difference(CATEGORIES))


class Catalogue:
    """The markets in play now. It reads only what a deal needs, and keeps that for the next."""

    def __init__(self) -> None:
        self._shelves = shelves()
        self._events: dict[str, list[list[int]]] = {}
        self._quotes: dict[int, Quote] = {}

    def deal(self, rng: random.Random) -> Lot:
        try:
            return self.make_lot(rng, self._quotes)
        except TooFewMarkets:
            # The markets were retired between our queries. A table must still get its lot.
            category, quotes = rng.choice(list(sample_quotes().items()))
            return make_lot(category, quotes, rng)

    def make_lot(self, rng: random.Random, quotes: dict[int, Quote]) -> Lot:
        """`quotes` has the markets that need not be read, by id, and gains those that are."""
        shelf = rng.choice(self._shelves)
        if shelf.unsaved:
            return make_lot(shelf.category, [market.quote() for market in shelf.unsaved], rng)
        chosen = self._shortlist(shelf, rng)
        quotes |= shelf.stored().filter(pk__in=[pk for pk in chosen if pk not in quotes]).quotes()
        return make_lot(shelf.category, [quotes[pk] for pk in chosen if pk in quotes], rng)

    def _shortlist(self, shelf: Shelf, rng: random.Random) -> list[int]:
        """Drawn event by event, so that one event with hundreds of markets can't crowd out the rest."""
        if shelf.category not in self._events:
            self._events[shelf.category] = _ids_by_event(shelf)
        events = self._events[shelf.category]
        events = rng.sample(events, min(SHORTLIST, len(events)))
        share = ceil(SHORTLIST / max(len(events), 1))
        return [pk for event in events for pk in rng.sample(event, min(share, len(event)))]


def _has_enough(shelf: Shelf) -> bool:
    return len(shelf.stored().values("question").distinct()[:ENOUGH]) == ENOUGH


@cache
def _unsaved_samples() -> dict[str, Shelf]:
    by_category = defaultdict(list)
    for market in sample_markets():
        by_category[market.category].append(market)
    return {name: Shelf(name, True, tuple(markets)) for name, markets in by_category.items()}


def _ids_by_event(shelf: Shelf) -> list[list[int]]:
    by_event: dict[str | int, list[int]] = defaultdict(list)
    for pk, event in sorted(shelf.stored().values_list("pk", "event")):
        by_event[event or pk].append(pk)
    return list(by_event.values())
