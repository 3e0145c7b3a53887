"""The model-written catalogue of invented markets, which serves wherever real ones are too few."""

from datetime import UTC, datetime

from games.bots.samples import quote_of, sample_rows
from games.markets.models import SAMPLE, Market
from games.rules.auction.making import is_usable


def sample_markets() -> list[Market]:
    """Unsaved, so this needs no database."""
    return [_market(row) for row in sample_rows()]


def load_samples() -> int:
    """Store the samples that are missing, and say how many. One that staff retired stays retired."""
    stored = set(Market.objects.filter(source=SAMPLE).values_list("key", flat=True))
    missing = [market for market in sample_markets() if market.key not in stored]
    Market.objects.bulk_create(missing, ignore_conflicts=True)
    return len(missing)


def _market(row: dict[str, str]) -> Market:
    quote = quote_of(row)
    return Market(
        key=row["id"],
        question=row["question"],
        category=row["category"],
        event=row["event_id"],
        earlier=quote.earlier,
        current=quote.current,
        usable=is_usable(quote.earlier, quote.current),
        span=row["earlier_span"],
        volume=int(row["volume"]),
        source=SAMPLE,
        as_of=datetime.fromisoformat(row["as_of"]).replace(tzinfo=UTC),
    )
