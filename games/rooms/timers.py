"""One process's timers. Rooms that fall due within the same tick take their steps together.

The sweep finds deadlines as they come within `clock.LOOK_AHEAD`. One that is set closer than that gets its
timer at once, in the process that set it. A lost timer does no harm, since the next sweep sets it again.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import Context
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from django.conf import settings
from django.dispatch import receiver
from django.utils import timezone

from games.rooms import clock
from games.rooms.deadlines import tick_after
from games.rooms.locking import without_waiting
from games.rooms.news import deadline_moved
from games.rooms.threads import on_a_database_thread

Result = TypeVar("Result")

# Time for the web processes' reports to arrive, which the steps would otherwise have to come back for.
REPORTS_SECONDS = 0.008
GATHER_SECONDS = 0.001
RETRY_SECONDS = 0.01
# A batch or a start that takes longer than this may be stuck, so the next does not wait for it.
STUCK_SECONDS = 0.2
# A larger batch would keep its first rooms' players waiting for its last.
ROOMS_AT_ONCE = 25


def run_on(loop: asyncio.AbstractEventLoop | None) -> None:
    """Until this is called with a loop, as it never is in a management command, no timers are set."""
    global _timers
    if not (_timers and _timers.loop is loop):
        _timers = _Timers(loop) if loop else None


@receiver(deadline_moved)
def set_timer(code: str, due_at: datetime | None, **_: Any) -> None:
    """Replace the room's timer. Call it from any thread."""
    if (timers := _timers) and not timers.loop.is_closed():
        timers.loop.call_soon_threadsafe(timers.set, code, due_at, context=Context())


class _Timers:
    """Quick steps are taken one batch at a time, so the busier the process is, the more each batch shares."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._waiting: dict[str, asyncio.TimerHandle] = {}
        # Each room whose timer has fired, with its tick.
        self._fired: dict[str, datetime] = {}
        self._batches: asyncio.Task[None] | None = None
        # The loop keeps only weak references to its tasks.
        self._under_way: set[asyncio.Task[None]] = set()
        self._slow_steps: dict[str, asyncio.Task[None]] = {}
        self._threads_for_slow_steps = asyncio.Semaphore(max(settings.DATABASE_THREADS - 1, 1))
        self._turn_to_start = asyncio.Lock()

    def set(self, code: str, due_at: datetime | None) -> None:
        now = timezone.now()
        if earlier := self._waiting.pop(code, None):
            earlier.cancel()
        if due_at and due_at - now <= clock.LOOK_AHEAD:
            tick = tick_after(max(due_at, now))
            self._wait(code, tick, (tick - now).total_seconds() + REPORTS_SECONDS)

    def _wait(self, code: str, tick: datetime, seconds: float) -> None:
        self._waiting[code] = self.loop.call_later(seconds, self._fire, code, tick)

    def _fire(self, code: str, tick: datetime) -> None:
        del self._waiting[code]
        if code not in self._slow_steps:
            self._fired[code] = tick
            if not self._batches or self._batches.done():
                self._batches = self.loop.create_task(self._take_batches())

    async def _take_batches(self) -> None:
        # The other timers of this tick fire within a moment of the first.
        await asyncio.sleep(GATHER_SECONDS)
        while batch := {code: self._fired.pop(code) for code in list(self._fired)[:ROOMS_AT_ONCE]}:
            await self._unless_stuck(self._take_batch(batch))

    async def _unless_stuck(self, work: Coroutine[Any, Any, None]) -> None:
        """Wait for `work`, or leave it running if it takes too long."""
        self._under_way.add(task := self.loop.create_task(work))
        task.add_done_callback(self._under_way.discard)
        await asyncio.wait([task], timeout=STUCK_SECONDS)

    async def _take_batch(self, ticks: dict[str, datetime]) -> None:
        next_due, alone = await _in_database(partial(clock.advance_together, list(ticks)))
        for code, tick in ticks.items():
            if code not in alone:
                self._carry_on(code, tick, next_due.get(code, tick))
            elif code not in self._slow_steps:
                take = self._take_slow_step if alone[code] else self._start_in_turn
                self._slow_steps[code] = self.loop.create_task(take(code, tick))

    async def _start_in_turn(self, code: str, tick: datetime) -> None:
        """Starts and deals go one at a time, so that a result never queues behind a crowd of them."""
        async with self._turn_to_start:
            await self._unless_stuck(self._take_slow_step(code, tick))

    async def _take_slow_step(self, code: str, tick: datetime) -> None:
        try:
            async with self._threads_for_slow_steps:
                self._carry_on(code, tick, await _in_database(partial(clock.advance, code)))
        finally:
            del self._slow_steps[code]

    def _carry_on(self, code: str, tick: datetime, due_at: datetime | None) -> None:
        """A step that was held back is tried less and less often, and then left to the sweeps."""
        now = timezone.now()
        if due_at is None or code in self._waiting:
            return
        if due_at > now:
            self.set(code, due_at)
        elif (late := (now - tick).total_seconds()) <= clock.SWEEP_SECONDS:
            self._wait(code, tick, max(late / 3, RETRY_SECONDS))


_timers: _Timers | None = None


async def _in_database(work: Callable[[], Result]) -> Result:
    return await asyncio.wrap_future(on_a_database_thread(without_waiting()(work)))
