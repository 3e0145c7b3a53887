"""Does Celery's work on the server's own event loop, when there is no Redis."""

import asyncio
import threading
from concurrent.futures import Future
from functools import partial

from django.conf import settings
from django.db import connections
from django.utils import timezone

from games.rooms import clock, tasks, timers
from games.rooms.live.background import every, in_database, spawn


def start() -> None:
    spawn(every(clock.SWEEP_SECONDS, _sweep))
    for job, seconds in settings.PERIODIC_JOBS.items():
        spawn(every(seconds, partial(_run_on_a_thread, job)))


async def _sweep() -> None:
    for code, due_at in await in_database(lambda: clock.sweep(timezone.now())):
        timers.set_timer(code, due_at)


async def _run_on_a_thread(job: str) -> None:
    """Not a database thread, which moves need, nor a pool's, which the server would wait for as it stops."""
    finished: Future[None] = Future()
    finished.set_running_or_notify_cancel()

    def run() -> None:
        try:
            tasks.run_periodic(job)
            connections.close_all()
        finally:
            finished.set_result(None)

    threading.Thread(target=run, name=job, daemon=True).start()
    await asyncio.wrap_future(finished)
