import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from django.db import close_old_connections, connection

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

# The loop keeps only weak references to its tasks.
_tasks: set[asyncio.Task[None]] = set()


@cache
def _database_threads() -> ThreadPoolExecutor:
    """Channels' own single thread would let one room's lock hold up every other room."""
    return ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")


async def in_database(work: Callable[[], Result], threads: ThreadPoolExecutor | None = None) -> Result:
    def run() -> Result:
        try:
            return work()
        finally:
            # The sockets' threads keep a sound connection: tidying it would cost as much as a move.
            if threads or connection.errors_occurred:
                close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(threads or _database_threads(), run)


def spawn(work: Coroutine[Any, Any, None]) -> None:
    # A fresh context, so that the task doesn't keep the request that happened to start it.
    task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await work()
        except Exception:
            logger.exception("Background work failed, and will be tried again")
        await asyncio.sleep(seconds)
