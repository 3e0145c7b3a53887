"""Which markets are in play, and the dealing of a lot from them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil

from games.bots.samples import sample_quotes
from games.markets.models import CATEGORIES, SAMPLE, Market, MarketQuerySet, Status
from games.markets.samples import sample_markets
from games.rules.auction.lot import LOT_SIZE, Lot
from games.rules.auction.making import Quote, TooFewMarkets, make_lot

# Different questions that a category needs before it is dealt.
ENOUGH = 2 * LOT_SIZE
# A lot is made from about this many markets, so that a large catalogue is never loaded whole.
SHORTLIST = 40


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
    return list(_shelves_in(_standard_order))


def deal_lot(rng: random.Random) -> Lot:
    """Looks only as far as the first category in play, in a random order."""
    shelf = next(_shelves_in(lambda categories: rng.sample(sorted(categories), len(categories))))
    return Catalogue([shelf]).deal(rng)


def _standard_order(categories: set[str]) -> list[str]:
    return [name for name in CATEGORIES if name in categories] + sorted(categories.difference(CATEGORIES))


def _shelves_in(order: Callable[[set[str]], list[str]]) -> Iterator[Shelf]:
    stored = Market.objects.filter(status=Status.OPEN).values_list("category", flat=True).distinct()
    spare = {} if Market.objects.filter(source=SAMPLE).exists() else _unsaved_samples()
    found_any = False
    for category in order({*stored, *spare}):
        choices = Shelf(category, is_sample=False), Shelf(category, is_sample=True)
        if shelf := next(filter(_has_enough, choices), spare.get(category)):
            found_any = True
            yield shelf
    if not found_any:
        yield from (_unsaved_samples()[category] for category in order(set(_unsaved_samples())))


class Catalogue:
    """The markets in play now. It reads only what a deal needs, and keeps that for the next."""

    def __init__(self, only: Sequence[Shelf] = ()) -> None:
        self._shelves = only or shelves()
        self._events: dict[str, list[list[int]]] = {}
        self._quotes: dict[int, Quote] = {}

    def deal(self, rng: random.Random) -> Lot:
        shelf = rng.choice(self._shelves)
        quotes = [market.quote() for market in shelf.unsaved] or self._shortlist(shelf, rng)
        try:
            return make_lot(shelf.category, quotes, rng)
        except TooFewMarkets:
            # The markets were retired between our queries. A table must still get its lot.
            category, quotes = rng.choice(list(sample_quotes().items()))
            return make_lot(category, quotes, rng)

    def _shortlist(self, shelf: Shelf, rng: random.Random) -> list[Quote]:
        """Drawn event by event, so that one event with hundreds of markets can't crowd out the rest."""
        if shelf.category not in self._events:
            self._events[shelf.category] = _ids_by_event(shelf)
        events = self._events[shelf.category]
        events = rng.sample(events, min(SHORTLIST, len(events)))
        share = ceil(SHORTLIST / max(len(events), 1))
        chosen = [pk for event in events for pk in rng.sample(event, min(share, len(event)))]
        unread = Market.objects.in_bulk([pk for pk in chosen if pk not in self._quotes])
        self._quotes |= {pk: market.quote() for pk, market in unread.items()}
        return [self._quotes[pk] for pk in chosen if pk in self._quotes]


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
