"""Brings a batch of readings into the catalogue, without holding up the games in play."""

import time
from collections import defaultdict
from collections.abc import Iterator

from django.db import connection, transaction

from games.markets.merging import CONTENT, Merge
from games.markets.models import Closure, Market
from games.markets.reading.batch import Batch, Closed, Reading
from games.markets.report import Report
from games.markets.taste import load_screen

IDS_PER_TRANSACTION = 200


def preview(batch: Batch) -> Report:
    report, screen = Report(skipped=list(batch.skipped)), load_screen()
    for news in _portions(batch):
        Merge(news, Market.objects.all(), screen, report)
    return report


def store(batch: Batch) -> Report:
    """Writes in short transactions, so call it outside any other. Running it again is safe."""
    report, screen = Report(skipped=list(batch.skipped)), load_screen()
    held_for = 0.0
    for news in _portions(batch):
        # SQLite has one writer and keeps no queue, so a waiting move gets in only while the lock is free.
        if connection.vendor == "sqlite":
            time.sleep(held_for)
        with transaction.atomic():
            started = time.monotonic()
            _write(Merge(news, Market.objects.select_for_update(), screen, report))
        held_for = time.monotonic() - started
    return report


def _portions(batch: Batch) -> Iterator[list[Reading | Closed]]:
    """All the news under one id stays together, since only the newest counts."""
    by_key = defaultdict(list)
    for item in batch.news:
        by_key[item.key].append(item)
    groups = list(by_key.values())
    for start in range(0, len(groups), IDS_PER_TRANSACTION):
        yield [item for group in groups[start : start + IDS_PER_TRANSACTION] for item in group]


def _write(merge: Merge) -> None:
    for market in merge.markets:
        market.pk = None
    Market.objects.bulk_create(
        merge.markets,
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=[*CONTENT, "as_of", "usable"],
    )
    Closure.objects.bulk_create(
        merge.closures, update_conflicts=True, unique_fields=["key"], update_fields=["as_of"]
    )
