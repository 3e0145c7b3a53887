"""Which markets are in play, and the dealing of a lot from them."""

import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from math import ceil

from django.db.models import Count, Q

from games.markets.models import CATEGORIES, SAMPLE, Market, MarketQuerySet
from games.markets.samples import sample_markets, sample_quotes
from games.rules.auction.lot import LOT_SIZE, Lot
from games.rules.auction.making import TooFewMarkets, make_lot

# Different questions that a category needs before it is dealt.
ENOUGH = 2 * LOT_SIZE
# A lot is made from about this many markets, so that a large catalogue is never loaded whole.
SHORTLIST = 80


@dataclass(frozen=True, slots=True)
class Shelf:
    """The markets in play in one category: all imported, or all samples."""

    category: str
    count: int
    is_sample: bool
    # The samples straight from their file, when the database holds none to deal.
    unsaved: tuple[Market, ...] = ()

    def stored(self) -> MarketQuerySet:
        markets = Market.objects.playable().filter(category=self.category)
        return markets.filter(source=SAMPLE) if self.is_sample else markets.exclude(source=SAMPLE)


def shelves() -> list[Shelf]:
    """Every category in play, the standard ones first. Never empty."""
    is_sample = Q(source=SAMPLE)
    counts = (
        Market.objects.playable()
        .values("category")
        .annotate(samples=Count("pk", filter=is_sample), imported=Count("pk", filter=~is_sample))
        .values_list("category", "imported", "samples")
    )
    found: dict[str, Shelf] = {}
    samples_stored = False
    for category, imported, samples in counts:
        samples_stored |= samples > 0
        for shelf in Shelf(category, imported, is_sample=False), Shelf(category, samples, is_sample=True):
            if _has_enough(shelf):
                found.setdefault(category, shelf)
                break
    if not found or not (samples_stored or Market.objects.filter(is_sample).exists()):
        found = _unsaved_samples() | found
    return [found.pop(category) for category in CATEGORIES if category in found] + [
        found[category] for category in sorted(found)
    ]


def deal_lot(rng: random.Random) -> Lot:
    shelf = rng.choice(shelves())
    markets = shelf.unsaved or _shortlist(shelf, rng)
    try:
        return make_lot(shelf.category, [market.quote() for market in markets], rng)
    except TooFewMarkets:
        # The markets were retired between our queries. A table must still get its lot.
        category, quotes = rng.choice(list(sample_quotes().items()))
        return make_lot(category, quotes, rng)


def _has_enough(shelf: Shelf) -> bool:
    return shelf.count >= ENOUGH and len(shelf.stored().values("question").distinct()[:ENOUGH]) == ENOUGH


@cache
def _unsaved_samples() -> dict[str, Shelf]:
    by_category = defaultdict(list)
    for market in sample_markets():
        by_category[market.category].append(market)
    return {name: Shelf(name, len(markets), True, tuple(markets)) for name, markets in by_category.items()}


def _shortlist(shelf: Shelf, rng: random.Random) -> list[Market]:
    """Drawn event by event, so that one event with hundreds of markets can't crowd out the rest."""
    by_event: dict[str | int, list[int]] = defaultdict(list)
    for pk, event in sorted(shelf.stored().values_list("pk", "event")):
        by_event[event or pk].append(pk)
    events = rng.sample(list(by_event.values()), min(SHORTLIST, len(by_event)))
    share = ceil(SHORTLIST / max(len(events), 1))
    chosen = [pk for event in events for pk in rng.sample(event, min(share, len(event)))]
    return list(Market.objects.filter(pk__in=chosen).order_by("pk"))
