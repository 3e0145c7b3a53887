"""Sends this process's reports: in full each second, and in short just after each deadline.

While it has no sockets and no room is in active play it sends none, so an idle site writes nothing.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from django.utils import timezone

from games.rooms import deadlines, outages
from games.rooms.live.arrivals import arrivals
from games.rooms.live.background import within_the_limit
from games.rooms.live.hub import hub
from games.rooms.outages import Report
from games.rooms.threads import on_the_reports_thread

Result = TypeVar("Result")

FULL_REPORT_SECONDS = 1
# How often to read the coming deadlines. Each reading looks twice as far ahead.
LOOK_SECONDS = 0.25
LEAST_GAP_SECONDS = 0.004


async def keep_reporting() -> None:
    full_report_due = look_due = 0.0
    reported = Report(arrivals.heard_through)
    # By room, the deadlines that no report has covered yet.
    coming: dict[str, datetime] = {}
    idle_until = None
    while True:
        if full_report_due and _has_nothing_to_say(reported) and await _ask(_is_site_idle):
            idle_until, arrivals.frozen_since = timezone.now(), None
            await asyncio.sleep(FULL_REPORT_SECONDS)
            continue
        await arrivals.tick()
        report = Report(arrivals.heard_through, arrivals.oldest_by_room())
        if arrivals.frozen_since or time.monotonic() >= full_report_due:
            full_report_due = time.monotonic() + FULL_REPORT_SECONDS
            reported = replace(
                report,
                players=hub.players_by_room(),
                closed_pages=hub.pages.closed_lately(),
                frozen_since=arrivals.frozen_since,
                idle_until=idle_until,
            )
            await _ask(partial(_report_in_full, reported))
            idle_until = None
            if reported.frozen_since:
                arrivals.frozen_since = None
        elif any(report.covers(code, deadlines.tick_after(due_at)) for code, due_at in coming.items()):
            await _ask(partial(outages.note_progress, reported := report))
        if time.monotonic() >= look_due:
            look_due = time.monotonic() + LOOK_SECONDS
            coming = await _ask(partial(_deadlines_after, reported))
        coming = {code: due_at for code, due_at in coming.items() if not reported.covers(code, due_at)}
        waits = [min(look_due, full_report_due) - time.monotonic()]
        if coming:
            waits.append((deadlines.tick_after(min(coming.values())) - timezone.now()).total_seconds())
        await asyncio.sleep(max(min(waits), LEAST_GAP_SECONDS))


def _has_nothing_to_say(last: Report) -> bool:
    return not (last.players or last.pending or last.closed_pages or hub.rooms or arrivals.oldest_by_room())


def _is_site_idle() -> bool:
    return not deadlines.in_active_play(timezone.now()).exists()


async def _ask(work: Callable[[], Result]) -> Result:
    return await within_the_limit(asyncio.wrap_future(on_the_reports_thread(work)))


def _report_in_full(report: Report) -> None:
    outages.note_web_is_up(timezone.now(), report)


def _deadlines_after(report: Report) -> dict[str, datetime]:
    since = min([report.heard_through, *report.pending.values()])
    return deadlines.between(since, timezone.now() + timedelta(seconds=2 * LOOK_SECONDS))
