"""The model-written sample markets, from which lots are made when there is no database."""

import csv
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

from games.rules.auction.making import Quote

SAMPLES_FILE = Path(__file__).with_name("samples.csv")
SAMPLE_SOURCE = "Sample"


def sample_rows() -> list[dict[str, str]]:
    with SAMPLES_FILE.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def quote_of(row: dict[str, str]) -> Quote:
    earlier, current = (int(Decimal(row[column]) * 100) for column in ("earlier_yes_price", "yes_price"))
    return Quote(row["question"], row["event_id"], earlier, current, SAMPLE_SOURCE, row["as_of"])


def sample_quotes() -> dict[str, list[Quote]]:
    """By category."""
    quotes = defaultdict(list)
    for row in sample_rows():
        quotes[row["category"]].append(quote_of(row))
    return dict(quotes)
