import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from games.rooms.threads import on_a_database_thread

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

# The loop keeps only weak references to its tasks.
_tasks: set[asyncio.Task[None]] = set()


async def in_database(work: Callable[[], Result]) -> Result:
    return await asyncio.wrap_future(on_a_database_thread(work))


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
