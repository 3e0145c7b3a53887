"""Does Celery's work on the server's own event loop, when there is no Redis."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import partial

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from games.rooms import clock
from games.rooms.live.background import every, in_database, spawn

_timers: set[tuple[str, datetime]] = set()


def start() -> None:
    spawn(every(clock.SWEEP_SECONDS, _sweep))
    for path, seconds in settings.PERIODIC_JOBS.items():
        # A thread each, since a job may wait on the network.
        thread = ThreadPoolExecutor(1, thread_name_prefix="job")
        spawn(
            every(seconds, DatabaseSyncToAsync(import_string(path), thread_sensitive=False, executor=thread))
        )


async def _sweep() -> None:
    for timer in await in_database(lambda: clock.sweep(timezone.now())):
        if timer not in _timers:
            _timers.add(timer)
            spawn(_fire(*timer))


async def _fire(code: str, due_at: datetime) -> None:
    try:
        while (wait := (due_at - timezone.now()).total_seconds()) > 0:
            await asyncio.sleep(wait)
        await in_database(partial(clock.advance, code))
    finally:
        _timers.discard((code, due_at))
