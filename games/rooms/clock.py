"""The one way forward: `advance` takes a room's due steps, whoever calls it and however late."""

import logging
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.rooms import capacity, deadlines, metrics, outages, phases
from games.rooms.game import game_named
from games.rooms.locking import RoomBusy, locked
from games.rooms.models import Heartbeat, Room, Stage
from games.rooms.modes import duplicate_keys, mode_of

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
LOOK_AHEAD = timedelta(seconds=2)
# Bounds a sweep after a long stop. The most overdue go first, and the rest wait for the next.
MOST_SWEPT = 2000
RETRY_AFTER = timedelta(seconds=5)


def advance(code: str) -> datetime | None:
    """Take the room's due steps, and say when it is next due. A time in the past means "try again soon"."""
    try:
        while True:
            stepped, due_at = _step(code)
            if not stepped or due_at is None or due_at > timezone.now():
                return due_at
    except RoomBusy:
        return timezone.now()
    except (OperationalError, InterfaceError) as error:
        logger.warning("A step met a database fault: %s", type(error).__name__)
        return timezone.now()
    except Exception:
        logger.exception("Room %s could not advance", code)
        metrics.FAILED_STEPS.inc()
        Room.objects.filter(pk=code).update(retry_at=timezone.now() + RETRY_AFTER)
        return None


def _step(code: str) -> tuple[bool, datetime | None]:
    """Take one step if one may be taken. Says whether it did, and when the room is next due."""
    with locked(code, durable=True) as room:
        now = timezone.now()
        if room.due_at is None or room.paused_at:
            return False, None
        if room.due_at > now or not deadlines.may_close(room, now):
            return False, room.due_at
        timed_deadline = room.due_at if deadlines.ran_its_clock(room) else None
        if room.stage == Stage.OPEN:
            phases.note_absences(room)
        room.retry_at = None
        game_named(room.game).step(room, now)
        mode_of(room).stepped(room, now)
    if timed_deadline and not mode_of(room).is_duplicate:
        capacity.note_step(timed_deadline, timezone.now())
    return True, room.due_at


def due_by(moment: datetime) -> QuerySet[Room]:
    return Room.objects.filter(due_at__lte=moment, paused_at=None).order_by("due_at")


def sweep(now: datetime) -> list[tuple[str, datetime]]:
    """The rooms to set timers for, with their deadlines. The next sweep sets a lost timer again."""
    outages.stamp(Heartbeat.Source.CLOCK, now)
    rooms = due_by(now + LOOK_AHEAD).exclude(retry_at__gt=now).values_list("code", "due_at", "mode")
    found = [(code, due_at, mode) for code, due_at, mode in rooms[:MOST_SWEPT] if due_at]
    # A competition's tables all fall due together and take their steps in turn, so they are always late.
    in_step = duplicate_keys()
    capacity.note_sweep([due_at for _, due_at, mode in found if mode not in in_step], now)
    return [(code, due_at) for code, due_at, _ in found]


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
