"""The production clock. `live.embedded_clock` is its stand-in when there is no Redis."""

from celery import shared_task
from django.utils import timezone
from django.utils.module_loading import import_string

from games.rooms import clock


@shared_task
def sweep() -> None:
    for code, due_at in clock.sweep(timezone.now()):
        advance.apply_async((code,), eta=due_at)


@shared_task
def advance(code: str) -> None:
    clock.advance(code)


@shared_task
def run_job(path: str) -> None:
    import_string(path)()
