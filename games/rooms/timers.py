"""One process's timers. Rooms that fall due within the same tick take their steps together.

The sweep finds deadlines as they come within `clock.LOOK_AHEAD`. One that is set closer than that gets its
timer at once, in the process that set it. A lost timer does no harm, since the next sweep sets it again.
"""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from django.dispatch import receiver
from django.utils import timezone

from games.rooms import clock
from games.rooms.deadlines import tick_after
from games.rooms.locking import without_waiting
from games.rooms.news import deadline_moved
from games.rooms.threads import on_a_database_thread

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

# Time for the web processes' reports to arrive, which the steps would otherwise have to come back for.
REPORTS_SECONDS = 0.008
RETRY_SECONDS = 0.01
# A larger batch would keep its first rooms' players waiting for its last.
ROOMS_AT_ONCE = 25

_loop: asyncio.AbstractEventLoop | None = None
_tick_of: dict[str, datetime] = {}
_timers: dict[datetime, asyncio.Task[None]] = {}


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
    now = timezone.now()
    if due_at is None or due_at - now > clock.LOOK_AHEAD:
        _tick_of.pop(code, None)
        return
    tick = _tick_of[code] = tick_after(max(due_at, now))
    if tick not in _timers:
        _timers[tick] = asyncio.create_task(_fire(tick), context=Context())


async def _fire(tick: datetime) -> None:
    try:
        await asyncio.sleep(max(-_seconds_since(tick), 0) + REPORTS_SECONDS)
        # A step that is held back is tried less and less often, and then left to the sweeps.
        while codes := _waiting_for(tick):
            for start in range(0, len(codes), ROOMS_AT_ONCE):
                await _advance(codes[start : start + ROOMS_AT_ONCE], tick)
            if (late := _seconds_since(tick)) > clock.SWEEP_SECONDS:
                return
            await asyncio.sleep(max(late / 3, RETRY_SECONDS))
    except Exception:
        logger.exception("A timer failed")
    finally:
        del _timers[tick]
        for code in _waiting_for(tick):
            del _tick_of[code]


async def _advance(codes: list[str], tick: datetime) -> None:
    def note(code: str, due_at: datetime | None) -> None:
        if _tick_of.get(code) == tick and (due_at is None or due_at > timezone.now()):
            _replace(code, due_at)

    next_due, alone = await _in_database(partial(clock.advance_together, codes))
    for code, due_at in next_due.items():
        note(code, due_at)
    for code in alone:
        note(code, await _in_database(partial(clock.advance, code)))


async def _in_database(work: Callable[[], Result]) -> Result:
    return await asyncio.wrap_future(on_a_database_thread(without_waiting()(work)))


def _waiting_for(tick: datetime) -> list[str]:
    return [code for code, its_tick in _tick_of.items() if its_tick == tick]


def _seconds_since(moment: datetime) -> float:
    return (timezone.now() - moment).total_seconds()
