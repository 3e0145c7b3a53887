"""Brings a batch of readings into the catalogue, without holding up the games in play."""

import time
from collections import defaultdict
from collections.abc import Iterator

from django.db import connection, transaction

from games.markets.catalogue import ENOUGH
from games.markets.merging import CONTENT, Merge
from games.markets.models import CATEGORIES, SAMPLE, Closure, Market, Status
from games.markets.reading.batch import Batch, Closed, Reading
from games.markets.report import Report
from games.markets.taste import load_screen

IDS_PER_TRANSACTION = 200
_CATEGORIES_NAMED = 10


def preview(batch: Batch) -> Report:
    report, screen = Report(skipped=list(batch.skipped), warnings=list(batch.notes)), load_screen()
    for news in _portions(batch):
        Merge(news, Market.objects.all(), screen, report)
    report.warnings += _small_categories(report)
    return report


def store(batch: Batch) -> Report:
    """Writes in short transactions, so call it outside any other. Running it again is safe."""
    report, screen = Report(skipped=list(batch.skipped), warnings=list(batch.notes)), load_screen()
    held_for = 0.0
    for news in _portions(batch):
        # SQLite has one writer and keeps no queue, so a waiting move gets in only while the lock is free.
        if connection.vendor == "sqlite":
            time.sleep(held_for)
        with transaction.atomic():
            started = time.monotonic()
            _write(Merge(news, Market.objects.select_for_update(), screen, report))
        held_for = time.monotonic() - started
    report.warnings += _small_categories(report)
    return report


def _small_categories(report: Report) -> Iterator[str]:
    """The standard categories have samples to deal. Counts as if the report were stored, for a preview."""
    changed = {market.key: market for market in report.added + report.updated + report.retired}
    imported = [
        market for market in changed.values() if market.source != SAMPLE and market.category not in CATEGORIES
    ]
    questions: dict[str, set[str]] = {market.category: set() for market in imported}
    if not questions:
        return
    for market in imported:
        if market.status == Status.OPEN and market.usable:
            questions[market.category].add(market.question)
    stored = Market.objects.playable().exclude(source=SAMPLE).values_list("key", "category", "question")
    for key, category, question in stored.iterator():
        if category in questions and key not in changed:
            questions[category].add(question)
    if small := sorted(name for name, found in questions.items() if len(found) < ENOUGH):
        counts = ", ".join(f"“{name}” has {len(questions[name])}" for name in small[:_CATEGORIES_NAMED])
        rest = f", and {len(small) - _CATEGORIES_NAMED:,} more have too few" * (
            len(small) > _CATEGORIES_NAMED
        )
        yield f"A new category is not dealt until {ENOUGH} of its markets are in play: {counts}{rest}."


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
