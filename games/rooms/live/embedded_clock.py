"""Does Celery's work on the server's own event loop, when there is no Redis."""

import asyncio
import threading
import time

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.rooms import clock, tasks, timers
from games.rooms.live.background import every, in_database, spawn


def start() -> None:
    spawn(every(clock.SWEEP_SECONDS, _sweep))
    for job, seconds in settings.PERIODIC_JOBS.items():
        # Not a database thread, which moves need, nor a pool's, which the server would wait for as it stops.
        arguments = job, seconds, asyncio.get_running_loop()
        threading.Thread(target=_keep_running, args=arguments, name=job, daemon=True).start()


async def _sweep() -> None:
    for code, due_at in await in_database(lambda: clock.sweep(timezone.now())):
        timers.set_timer(code, due_at)


def _keep_running(job: str, seconds: int, server: asyncio.AbstractEventLoop) -> None:
    while not server.is_closed():
        tasks.run_periodic(job)
        # PostgreSQL's pool needs its connection back. Opening SQLite again would cost more than most runs.
        if connection.vendor != "sqlite":
            connection.close()
        time.sleep(seconds)
    connection.close()
