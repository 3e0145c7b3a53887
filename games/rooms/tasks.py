"""The production clock. `live.embedded_clock` is its stand-in when there is no Redis."""

from datetime import datetime
from functools import partial
from math import ceil
from time import sleep

from celery import shared_task
from django.utils import timezone
from django.utils.module_loading import import_string

from games.rooms import clock, outages
from games.rooms.live.background import on_a_database_thread
from games.rooms.models import Pulse

# About as many steps as one process takes in half a second.
DEADLINES_PER_TASK = 60


@shared_task
def sweep() -> None:
    """Queue the deadlines that have come into view, and each overdue room by itself."""
    now, swept_at = timezone.now(), outages.last_stamp(Pulse.Source.CLOCK)
    coming = []
    for code, due_at in clock.sweep(now):
        if due_at <= now:
            advance.delay(code)
        elif swept_at is None or due_at > swept_at + clock.LOOK_AHEAD:
            coming.append((code, due_at))
    shares = ceil(len(coming) / DEADLINES_PER_TASK)
    for first in range(shares):
        advance_on_time.apply_async((coming[first::shares],), eta=coming[first][1])


@shared_task
def advance_on_time(deadlines: list[tuple[str, datetime]]) -> None:
    """Wait for each in turn. A task apiece would cost nearly as much as the steps themselves."""
    steps = []
    for code, due_at in deadlines:
        while (early := (due_at - timezone.now()).total_seconds()) > 0:
            sleep(early)
        steps.append(on_a_database_thread(partial(clock.advance, code)))
    for step in steps:
        step.result()


@shared_task
def advance(code: str) -> None:
    clock.advance(code)


@shared_task
def run_job(path: str) -> None:
    import_string(path)()
