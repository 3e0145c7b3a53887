"""The production clock. `live.embedded_clock` is its stand-in when there is no Redis.

The tasks that beat sends all return at once, so a worker process is always free for the next sweep.
"""

from datetime import datetime
from math import ceil

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone
from django.utils.module_loading import import_string

from games.rooms import clock, jobs, timers
from games.rooms.threads import background_loop, recheck_connections

# About as many steps as one process takes in half a second.
DEADLINES_PER_TASK = 60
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


@shared_task
def start_job(path: str) -> None:
    jobs.start(path)


@shared_task
def run_job(path: str) -> None:
    """Run a job to its end, which holds the worker process for that long."""
    import_string(path)()
