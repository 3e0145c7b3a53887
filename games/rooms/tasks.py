"""The production clock. `live.embedded_clock` is its stand-in when there is no Redis."""

from concurrent.futures import Future, wait
from datetime import datetime
from functools import partial
from math import ceil
from time import sleep

from celery import shared_task
from django.utils import timezone
from django.utils.module_loading import import_string

from games.rooms import clock, outages
from games.rooms.models import Pulse
from games.rooms.threads import doubt_connections, on_a_database_thread

# About as many steps as one process takes in half a second.
DEADLINES_PER_TASK = 60
# A step that takes longer is waiting for its room's lock, and is left to finish on its thread.
PATIENCE_SECONDS = 1

_steps: dict[str, Future[None]] = {}


@shared_task
def sweep() -> None:
    """Queue each deadline as it comes into view, and again whenever it is overdue."""
    now, swept_at = timezone.now(), outages.last_stamp(Pulse.Source.CLOCK)
    queued_until = max(swept_at + clock.LOOK_AHEAD, now) if swept_at else now
    deadlines = clock.sweep(now)
    # Apart, or the overdue would hold a process through the second that an earlier task already covers.
    _queue([(code, due_at) for code, due_at in deadlines if due_at <= now], now)
    _queue([(code, due_at) for code, due_at in deadlines if due_at > queued_until], now)


def _queue(deadlines: list[tuple[str, datetime]], now: datetime) -> None:
    tasks = ceil(len(deadlines) / DEADLINES_PER_TASK)
    for share in (deadlines[first::tasks] for first in range(tasks)):
        # Once it expires a later sweep has queued its rooms, so dropping it keeps a backlog from growing.
        expires = max(share[-1][1], now) + clock.LOOK_AHEAD
        advance.apply_async((share,), eta=share[0][1], expires=expires)


@shared_task
def advance(deadlines: list[tuple[str, datetime]]) -> None:
    """Wait for each in turn. A task apiece would cost nearly as much as the steps themselves."""
    doubt_connections()
    started = []
    for code, due_at in deadlines:
        while (early := (due_at - timezone.now()).total_seconds()) > 0:
            sleep(early)
        # However often it is queued, a room whose lock is stuck takes one thread and not all of them.
        if code not in _steps or _steps[code].done():
            _steps[code] = on_a_database_thread(partial(clock.advance, code))
            started.append(_steps[code])
    wait(started, PATIENCE_SECONDS)
    for code in [code for code, step in _steps.items() if step.done()]:
        del _steps[code]


@shared_task
def run_job(path: str) -> None:
    import_string(path)()
