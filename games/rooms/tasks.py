"""The production clock and jobs. `live.embedded_clock` is their stand-in when there is no Redis.

The clock's tasks all return at once, so a worker process is always free for the next sweep.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from math import ceil

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout

from games.rooms import clock, timers
from games.rooms.threads import background_loop, recheck_connections

logger = logging.getLogger(__name__)

# About as many steps as one process takes in half a second.
DEADLINES_PER_TASK = 200
_LAST_SWEEP = "rooms:last-sweep"


@shared_task
def sweep() -> None:
    """Queue each deadline when it first comes into view, and again whenever it is overdue."""
    now = timezone.now()
    deadlines, queued = clock.sweep(now), cache.get(_LAST_SWEEP, set())
    wanted = [(code, due_at) for code, due_at in deadlines if due_at <= now or (code, due_at) not in queued]
    tasks = ceil(len(wanted) / DEADLINES_PER_TASK)
    for share in (wanted[first::tasks] for first in range(tasks)):
        # Once it expires a later sweep has queued its rooms, so dropping it keeps a backlog from growing.
        advance.apply_async((share,), expires=max(share[-1][1], now) + clock.LOOK_AHEAD)
    cache.set(_LAST_SWEEP, set(deadlines), 2 * clock.LOOK_AHEAD.total_seconds())


@shared_task
def advance(deadlines: list[tuple[str, datetime]]) -> None:
    """Set a timer for each room. A task for each would cost nearly as much as the steps themselves."""
    recheck_connections()
    timers.run_on(background_loop())
    for code, due_at in deadlines:
        timers.set_timer(code, due_at)


def run_periodic(job: str) -> None:
    """Call one of `PERIODIC_JOBS`."""
    try:
        import_string(job)()
    except Exception:
        logger.exception("The job %s failed, and will be tried again", job)


def _as_task(job: str) -> Callable[[], None]:
    def task() -> None:
        # One run at a time on a machine, so that a slow job takes one process and not all of them.
        # A file's lock is freed the moment that its process is killed.
        with suppress(Timeout), FileLock(settings.DATA_DIR / f"{job}.lock", blocking=False):
            run_periodic(job)

    return task


for _job in settings.PERIODIC_JOBS:
    shared_task(name=_job)(_as_task(_job))
