"""The one way forward: `advance` takes a room's due steps, whoever calls it and however late."""

import logging
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.rooms import metrics, outages, phases
from games.rooms.game import game_named
from games.rooms.locking import locked
from games.rooms.models import Pulse, Room, Stage

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
LOOK_AHEAD = timedelta(seconds=2)
# Bounds a sweep after a long stop. The most overdue go first, and the rest wait for the next.
MOST_SWEPT = 2000
RETRY_AFTER = timedelta(seconds=5)


def advance(code: str) -> None:
    try:
        while _step(code):
            pass
    except Exception:
        logger.exception("Room %s could not advance", code)
        metrics.FAILED_STEPS.inc()
        Room.objects.filter(pk=code).update(retry_at=timezone.now() + RETRY_AFTER)


def _step(code: str) -> bool:
    """Take one step if one is due, and say whether another is."""
    with locked(code, durable=True) as room:
        now = timezone.now()
        if not _is_due(room, now) or outages.may_have_interrupted(room):
            return False
        if room.stage == Stage.OPEN:
            phases.note_absences(room)
        room.retry_at = None
        game_named(room.game).step(room, now)
    return _is_due(room, now)


def _is_due(room: Room, now: datetime) -> bool:
    return room.due_at is not None and room.due_at <= now and room.paused_at is None


def due_by(moment: datetime) -> QuerySet[Room]:
    return Room.objects.filter(due_at__lte=moment, paused_at=None).order_by("due_at")


def sweep(now: datetime) -> list[tuple[str, datetime]]:
    """The rooms to set timers for, with their deadlines. The next sweep sets a lost timer again."""
    outages.stamp(Pulse.Source.CLOCK, now)
    rooms = due_by(now + LOOK_AHEAD).exclude(retry_at__gt=now).values_list("code", "due_at")
    return [(code, due_at) for code, due_at in rooms[:MOST_SWEPT] if due_at]


def pause(code: str) -> None:
    """Stop the clock. Actions are still taken."""
    with locked(code) as room:
        if room.stage != Stage.ENDED and not room.paused_at:
            room.paused_at = timezone.now()


def resume(code: str) -> None:
    with locked(code) as room:
        if room.paused_at:
            now = timezone.now()
            phases.move_clock(room, now - room.paused_at)
            room.opened_at += now - room.paused_at
            room.paused_at = None
            phases.end_if_all_ready(room, now)
