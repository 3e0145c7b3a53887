"""The catalogue as a CSV file that imports again."""

from collections.abc import Iterable
from datetime import datetime, time
from decimal import Decimal

from games.markets.models import Market
from games.rules.spreadsheet import write_csv


def export_csv(markets: Iterable[Market]) -> str:
    header = (
        "id question category yes_price earlier_yes_price earlier_span volume as_of event_id source status"
    )
    return write_csv([header.split(), *map(_row, markets)])


def _row(market: Market) -> list[object]:
    return [
        market.key,
        market.question,
        market.category,
        Decimal(market.current).scaleb(-2),
        Decimal(market.earlier).scaleb(-2),
        market.span,
        market.volume,
        _moment(market.as_of),
        market.event,
        market.source,
        market.status,
    ]


def _moment(as_of: datetime) -> str:
    """The time of day is kept, or the file would count as older than the catalogue it came from."""
    return as_of.date().isoformat() if as_of.time() == time.min else as_of.isoformat()
