"""The one way forward: `advance` takes a room's due steps, whoever calls it and however late."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.rooms import capacity, deadlines, metrics, phases, states
from games.rooms.game import game_named
from games.rooms.locking import RoomBusy, locked, locked_if_free
from games.rooms.models import Room, Stage
from games.rooms.modes import duplicate_keys, mode_of

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
LOOK_AHEAD = timedelta(seconds=2)
# Bounds a sweep after a long stop. The most overdue go first, and the rest wait for the next.
MOST_SWEPT = 2000
RETRY_AFTER = timedelta(seconds=5)
# Each sweep sets this key in the cache, so that an idle site writes nothing to its disk.
SWEPT_LATELY, SILENCE_ALLOWED_SECONDS = "rooms:swept", 10


def advance(code: str) -> datetime | None:
    """Take the room's due steps, and say when it is next due. A time in the past means "try again soon"."""
    try:
        while True:
            with locked(code, durable=True) as room:
                now = timezone.now()
                due = _free_to_step([room], now)
                _step(due, now)
            if not due or not _is_due(room, timezone.now()):
                return _next_due(room)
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


def advance_together(codes: Sequence[str]) -> tuple[dict[str, datetime | None], dict[str, bool]]:
    """Take these rooms' quick steps in one transaction, and then any that follow at once in another.

    It says when each room that it could lock is next due, and which rooms to pass to `advance` instead.
    Each of those comes with whether its players are waiting for a result.
    """
    next_due: dict[str, datetime | None] = {}
    alone: dict[str, bool] = {}
    while codes:
        try:
            with locked_if_free(codes) as rooms:
                now = timezone.now()
                due = _free_to_step(rooms, now)
                quick = [room for room in due if _has_quick_step(room)]
                _step(quick, now)
        except Exception:
            # Nothing was saved. Taken one by one, the fault costs only its own room, and is logged.
            return next_due, alone | dict.fromkeys(codes, True)
        next_due |= {room.code: _next_due(room) for room in rooms}
        alone |= {room.code: room.stage in (Stage.OPEN, Stage.LOCKED) for room in due if room not in quick}
        codes = [room.code for room in quick if _is_due(room, timezone.now())]
    return next_due, alone


def _free_to_step(rooms: Sequence[Room], now: datetime) -> list[Room]:
    """The locked rooms whose steps may be taken now, each with its moves read."""
    due = deadlines.free_to_close([room for room in rooms if _is_due(room, now)], now)
    # After the reports were read, since they say only that earlier moves have been committed.
    states.take_in(due)
    return due


def _has_quick_step(room: Room) -> bool:
    return not mode_of(room).is_duplicate and game_named(room.game).has_quick_step(room)


def _step(rooms: Sequence[Room], now: datetime) -> None:
    phases.note_absences([room for room in rooms if room.stage == Stage.OPEN])
    for room in rooms:
        room.retry_at = None
        game_named(room.game).step(room, now)
        mode_of(room).stepped(room, now)
        states.fold_log(room)


def _is_due(room: Room, now: datetime) -> bool:
    return room.due_at is not None and room.due_at <= now and not room.paused_at


def _next_due(room: Room) -> datetime | None:
    return None if room.paused_at else room.due_at


def due_by(moment: datetime) -> QuerySet[Room]:
    return Room.objects.filter(due_at__lte=moment, paused_at=None).order_by("due_at")


def sweep(now: datetime) -> list[tuple[str, datetime]]:
    """The rooms to set timers for, with their deadlines. The next sweep sets a lost timer again."""
    rooms = due_by(now + LOOK_AHEAD).exclude(retry_at__gt=now).values_list("code", "due_at", "mode")
    found = [(code, due_at, mode) for code, due_at, mode in rooms[:MOST_SWEPT] if due_at]
    cache.set(SWEPT_LATELY, True, SILENCE_ALLOWED_SECONDS)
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
