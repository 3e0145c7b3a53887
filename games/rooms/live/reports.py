"""Sends this process's reports: in full each second, and in short just after each deadline."""

import asyncio
import time
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.utils import timezone

from games.rooms import deadlines, outages
from games.rooms.live.arrivals import arrivals
from games.rooms.live.background import in_database
from games.rooms.live.hub import hub
from games.rooms.outages import Report

FULL_REPORT_SECONDS = 1
# How often to look for a deadline that another process has just set.
LOOK_SECONDS = 0.25
# On a busy site, one report covers all the deadlines in this long.
LEAST_GAP_SECONDS = 0.02


async def keep_reporting() -> None:
    full_report_due, deadline = 0.0, None
    reported = Report(arrivals.heard_through)
    while True:
        await arrivals.tick()
        report = Report(arrivals.heard_through, arrivals.oldest_by_room())
        if arrivals.frozen_since or time.monotonic() >= full_report_due:
            full_report_due = time.monotonic() + FULL_REPORT_SECONDS
            reported = replace(report, players=hub.players_by_room(), frozen_since=arrivals.frozen_since)
            deadline = await in_database(partial(_report_in_full, reported))
            if reported.frozen_since:
                arrivals.frozen_since = None
        elif deadline and deadline <= report.heard_through:
            reported = report
            deadline = await in_database(partial(_report_progress, reported))
        else:
            deadline = await in_database(partial(_first_uncovered, reported))
        wait = min(LOOK_SECONDS, full_report_due - time.monotonic())
        if deadline:
            wait = min(wait, (deadline - timezone.now()).total_seconds() + 0.001)
        await asyncio.sleep(max(wait, LEAST_GAP_SECONDS))


def _report_in_full(report: Report) -> datetime | None:
    outages.note_web_is_up(timezone.now(), report)
    return _first_uncovered(report)


def _report_progress(report: Report) -> datetime | None:
    outages.note_progress(report)
    return _first_uncovered(report)


def _first_uncovered(report: Report) -> datetime | None:
    """The first deadline that needs a later report than this one."""
    return deadlines.first_after(min([report.heard_through, *report.pending.values()]))
