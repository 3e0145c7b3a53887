"""Does Celery's work on the server's own event loop, when there is no Redis."""

from functools import partial

from django.conf import settings
from django.utils import timezone

from games.rooms import clock, jobs, timers
from games.rooms.live.background import every, in_database, spawn


def start() -> None:
    spawn(every(clock.SWEEP_SECONDS, _sweep))
    for path, seconds in settings.PERIODIC_JOBS.items():
        spawn(every(seconds, partial(_start_job, path)))


async def _sweep() -> None:
    for code, due_at in await in_database(lambda: clock.sweep(timezone.now())):
        timers.set_timer(code, due_at)


async def _start_job(path: str) -> None:
    jobs.start(path)
