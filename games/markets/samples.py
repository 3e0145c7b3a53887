"""The model-written catalogue of invented markets, which serves wherever real ones are too few."""

import csv
from collections import defaultdict
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from games.markets.models import SAMPLE, Market
from games.rules.auction.making import Quote, is_usable

SAMPLES_FILE = Path(__file__).with_name("samples.csv")


def sample_markets() -> list[Market]:
    """Unsaved, so this needs no database."""
    with SAMPLES_FILE.open(encoding="utf-8", newline="") as file:
        return [_market(row) for row in csv.DictReader(file)]


def sample_quotes() -> dict[str, list[Quote]]:
    quotes = defaultdict(list)
    for market in sample_markets():
        quotes[market.category].append(market.quote())
    return dict(quotes)


def load_samples() -> int:
    """Store the samples that are missing, and say how many. One that staff retired stays retired."""
    stored = set(Market.objects.filter(source=SAMPLE).values_list("key", flat=True))
    missing = [market for market in sample_markets() if market.key not in stored]
    Market.objects.bulk_create(missing, ignore_conflicts=True)
    return len(missing)


def _market(row: dict[str, str]) -> Market:
    earlier, current = (int(Decimal(row[column]) * 100) for column in ("earlier_yes_price", "yes_price"))
    return Market(
        key=row["id"],
        question=row["question"],
        category=row["category"],
        event=row["event_id"],
        earlier=earlier,
        current=current,
        usable=is_usable(earlier, current),
        span=row["earlier_span"],
        volume=int(row["volume"]),
        source=SAMPLE,
        as_of=datetime.fromisoformat(row["as_of"]).replace(tzinfo=UTC),
    )
