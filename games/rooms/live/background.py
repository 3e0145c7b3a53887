"""How code on the event loop reaches the database, and starts tasks."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from django.conf import settings
from django.db import OperationalError

from games.rooms.locking import RoomBusy, without_waiting
from games.rooms.threads import on_a_database_thread

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

# How long a move, or any other work, may wait for the database before its caller is told of a fault.
LONGEST_WAIT_SECONDS = 30
# A room's lock is usually held for a few milliseconds.
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.005, 0.1

# Set this for work that comes all at once, as programs' moves and new connections do. It leaves one database
# thread free, and waits its turn on the event loop. A person's move then never queues behind it.
gives_way = contextvars.ContextVar("gives_way", default=False)

_lesser_shares: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakValueDictionary()
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
# The loop keeps only weak references to its tasks.
_tasks: set[asyncio.Task[None]] = set()


async def in_database(work: Callable[[], Result]) -> Result:
    """Run `work` on a database thread. If it takes a room's lock, use `in_turn` instead."""
    return await within_the_limit(_on_a_thread(work))


async def in_turn(code: str, work: Callable[[], Result]) -> Result:
    """Run `work`, which takes this room's lock, after the work that asked before it.

    While another process holds the lock, the wait is spent here and not on a thread, so other rooms carry on.
    `work` is then called again, so it must commit nothing before it has the lock.
    """
    return await within_the_limit(_take_turn(code, work))


async def _take_turn(code: str, work: Callable[[], Result]) -> Result:
    delay = FIRST_RETRY_SECONDS
    async with _turns.setdefault(code, asyncio.Lock()):
        while True:
            try:
                return await _on_a_thread(partial(_or_busy, work))
            except RoomBusy:
                await asyncio.sleep(delay)
                delay = min(2 * delay, LONGEST_RETRY_SECONDS)


async def _on_a_thread(work: Callable[[], Result]) -> Result:
    async with _lesser_share() if gives_way.get() else nullcontext():
        return await asyncio.wrap_future(on_a_database_thread(work))


def _lesser_share() -> asyncio.Semaphore:
    threads = asyncio.Semaphore(max(settings.DATABASE_THREADS - 1, 1))
    return _lesser_shares.setdefault(asyncio.get_running_loop(), threads)


def _or_busy(work: Callable[[], Result]) -> Result:
    with without_waiting():
        return work()


async def within_the_limit(waiting: Awaitable[Result]) -> Result:
    try:
        async with asyncio.timeout(LONGEST_WAIT_SECONDS):
            return await waiting
    except TimeoutError:
        raise OperationalError("The database did not answer in time.") from None


def spawn(work: Coroutine[Any, Any, None]) -> None:
    # A fresh context, so that the task doesn't keep the request that happened to start it.
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


class Batches(Generic[Item, Result]):
    """Hands items to `work` a list at a time. Those that come while it is busy make up its next list.

    An item that finds it idle waits `gather_seconds()` for others.
    """

    def __init__(
        self,
        work: Callable[[Sequence[Item]], Awaitable[Sequence[Result]]],
        most: int,
        gather_seconds: Callable[[], float] = lambda: 0,
    ) -> None:
        self._work, self._most, self._gather_seconds = work, most, gather_seconds
        self._waiting: WeakKeyDictionary[
            asyncio.AbstractEventLoop, list[tuple[Item, asyncio.Future[Result]]]
        ] = WeakKeyDictionary()

    def add(self, item: Item) -> asyncio.Future[Result]:
        loop = asyncio.get_running_loop()
        if loop not in self._waiting:
            self._waiting[loop] = []
            spawn(self._work_through(loop))
        self._waiting[loop].append((item, result := loop.create_future()))
        return result

    async def _work_through(self, loop: asyncio.AbstractEventLoop) -> None:
        waiting = self._waiting[loop]
        if seconds := self._gather_seconds():
            await asyncio.sleep(seconds)
        while batch := waiting[: self._most]:
            del waiting[: self._most]
            try:
                results = await self._work([item for item, _ in batch])
            except Exception as error:
                for _, future in batch:
                    if not future.done():
                        future.set_exception(error)
            else:
                for (_, future), result in zip(batch, results, strict=True):
                    if not future.done():
                        future.set_result(result)
        del self._waiting[loop]


async def every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await work()
        except Exception:
            logger.exception("Background work failed, and will be tried again")
        await asyncio.sleep(seconds)
