"""The production clock. `live.embedded_clock` is its stand-in when there is no Redis."""

from celery import current_app, shared_task
from django.utils import timezone
from django.utils.module_loading import import_string

from games.rooms import clock, outages
from games.rooms.models import Pulse


@shared_task
def sweep() -> None:
    """Queue a task for each deadline as it comes into view, and again whenever it is overdue."""
    now, swept_at = timezone.now(), outages.last_stamp(Pulse.Source.CLOCK)
    with current_app.producer_or_acquire() as producer:
        for code, due_at in clock.sweep(now):
            if swept_at is None or not now < due_at <= swept_at + clock.LOOK_AHEAD:
                advance.apply_async((code,), eta=due_at, producer=producer)


@shared_task
def advance(code: str) -> None:
    clock.advance(code)


@shared_task
def run_job(path: str) -> None:
    import_string(path)()
