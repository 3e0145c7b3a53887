"""One process's timers: each sleeps until its room is due, and then has a database thread take the step.

The sweep finds deadlines as they come within `clock.LOOK_AHEAD`. One that is set closer than that gets its
timer at once, in the process that set it. A lost timer does no harm, since the next sweep sets it again.
"""

import asyncio
import logging
from contextvars import Context
from datetime import datetime
from functools import partial
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from games.rooms import clock
from games.rooms.locking import without_waiting
from games.rooms.news import deadline_moved
from games.rooms.threads import on_a_database_thread

logger = logging.getLogger(__name__)

# Time for the web processes' reports to arrive, which the step would otherwise have to come back for.
REPORTS_SECONDS = 0.012
RETRY_SECONDS = 0.01

_loop: asyncio.AbstractEventLoop | None = None
_timers: dict[str, tuple[datetime, asyncio.Task[None]]] = {}


def run_on(loop: asyncio.AbstractEventLoop | None) -> None:
    """Until this is called with a loop, as it never is in a management command, no timers are set."""
    global _loop
    _loop = loop


@receiver(deadline_moved)
def set_timer(code: str, due_at: datetime | None, **_: Any) -> None:
    """Replace the room's timer. Call it from any thread."""
    if _loop and not _loop.is_closed():
        _loop.call_soon_threadsafe(_replace, code, due_at)


def _replace(code: str, due_at: datetime | None) -> None:
    if code in _timers:
        if _timers[code][0] == due_at:
            return
        _timers.pop(code)[1].cancel()
    if due_at and due_at - timezone.now() <= clock.LOOK_AHEAD:
        _timers[code] = due_at, asyncio.create_task(_fire(code, due_at), context=Context())


async def _fire(code: str, due_at: datetime) -> None:
    try:
        await asyncio.sleep(max(_seconds_until(due_at), 0) + REPORTS_SECONDS)
        while next_due := await asyncio.wrap_future(on_a_database_thread(partial(_advance, code))):
            if _seconds_until(next_due) > 0:
                _timers.pop(code, None)
                _replace(code, next_due)
                return
            # The step was held back. Try again, less and less often, and then leave it to the sweeps.
            if (late := -_seconds_until(due_at)) > clock.SWEEP_SECONDS:
                return
            await asyncio.sleep(max(late / 3, RETRY_SECONDS))
    except Exception:
        logger.exception("The timer of room %s failed", code)
    finally:
        if code in _timers and _timers[code][1] is asyncio.current_task():
            del _timers[code]


def _seconds_until(moment: datetime) -> float:
    return (moment - timezone.now()).total_seconds()


def _advance(code: str) -> datetime | None:
    with without_waiting():
        return clock.advance(code)
