"""Runs out whatever is open, so that every move reaches a record, and closes the rooms."""

from django.utils import timezone

from benchmarks.live import parked
from benchmarks.live.harness import InBatches, one_by_one
from games.rooms import clock, lifecycle
from games.rooms.models import Room, Stage, WebProcess

# A lot needs three steps. A room that is still open after this many is stuck, and the audit misses its moves.
MOST_TRIES = 100


def wind_up(in_batches: InBatches = one_by_one) -> None:
    rooms = Room.objects.exclude(stage=Stage.ENDED).exclude(code__startswith=parked.PREFIX)
    in_batches(_wind_up, list(rooms.values_list("code", flat=True)))


def forget_web_processes() -> None:
    """Once they are killed. With no reports nobody counts as having left, which would drop a lot."""
    WebProcess.objects.all().delete()


def _wind_up(codes: list[str]) -> None:
    in_play = Room.objects.filter(code__in=codes, stage__in=(Stage.OPEN, Stage.LOCKED))
    for _ in range(MOST_TRIES):
        if not in_play.update(due_at=timezone.now(), closes_at=None):
            break
        for code in clock.advance_together(list(in_play.values_list("code", flat=True)))[1]:
            clock.advance(code)
    for code in codes:
        lifecycle.close(code)
