"""Refreshing the catalogue from Polymarket. Each page is stored in a short transaction of its own."""

import logging
import time
from collections import Counter
from datetime import timedelta
from threading import Thread

from django.conf import settings
from django.db import IntegrityError, connections, transaction
from django.utils import timezone

from games.markets.importing import store
from games.markets.models import POLYMARKET, FeedRun, Market, Status
from games.markets.polymarket import LONGEST_RUN, FeedError, Sleep, event_pages
from games.markets.reading.gamma import read_reply

logger = logging.getLogger(__name__)

STALE_AFTER = timedelta(days=3)
RUNS_KEPT_FOR = timedelta(days=30)
ABANDONED_AFTER = timedelta(seconds=2 * LONGEST_RUN)


def refresh_if_enabled() -> FeedRun | None:
    """The periodic job. None if the feed is off, or a refresh is already running."""
    run = _begin()
    return run and refresh(run)


def refresh_in_background() -> Thread | None:
    """As `refresh_if_enabled`, for a request that can't wait for it."""
    run = _begin()
    if run is None:
        return None

    def work() -> None:
        try:
            refresh(run)
        finally:
            connections.close_all()

    thread = Thread(target=work, name="market-feed", daemon=True)
    transaction.on_commit(thread.start)
    return thread


def refresh(run: FeedRun, sleep: Sleep = time.sleep) -> FeedRun:
    """Never raises for the feed's sake: whatever went wrong is the run's outcome."""
    try:
        for events in event_pages(sleep):
            _store_page(run, events)
        if not Market.objects.filter(
            source=POLYMARKET, as_of__gte=run.started_at.replace(microsecond=0)
        ).exists():
            raise FeedError("Polymarket sent no market that could be read.")
        # Only a whole listing shows that a market is gone.
        run.retired += Market.objects.filter(
            source=POLYMARKET, status=Status.OPEN, as_of__lt=run.started_at - STALE_AFTER
        ).update(status=Status.STALE)
    except FeedError as error:
        logger.warning("The market feed stopped: %s", error)
        run.problem = str(error)
    except Exception as error:
        logger.exception("The market feed failed")
        run.problem = f"An unexpected {type(error).__name__}; the server's log has the details."
    if not run.problem:
        run.outcome = FeedRun.Outcome.COMPLETE
    else:
        run.outcome = (
            FeedRun.Outcome.PARTIAL if run.added or run.updated or run.retired else FeedRun.Outcome.FAILED
        )
    run.finished_at = timezone.now()
    run.save()
    return run


def _begin() -> FeedRun | None:
    if not settings.LIVE_MARKETS:
        return None
    now = timezone.now()
    FeedRun.objects.filter(started_at__lt=now - RUNS_KEPT_FOR).delete()
    FeedRun.objects.filter(outcome=FeedRun.Outcome.RUNNING, started_at__lt=now - ABANDONED_AFTER).update(
        outcome=FeedRun.Outcome.FAILED, problem="The server stopped during this refresh."
    )
    try:
        with transaction.atomic():
            return FeedRun.objects.create(started_at=now)
    except IntegrityError:
        return None


def _store_page(run: FeedRun, events: list[object]) -> None:
    report = store(read_reply(events, timezone.now(), live=True))
    run.pages += 1
    run.added += len(report.added)
    run.updated += len(report.updated)
    run.retired += len(report.retired)
    run.skipped = dict(Counter(run.skipped) + Counter(skipped.reason for skipped in report.skipped))
    run.save()
