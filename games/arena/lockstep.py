"""Keeps a deal's tables in step, so that no table runs ahead and has something to tell another.

A table that has closed a street or window sees its next card only once every table has closed it. One that
has finished early sees its result only once every table has finished.
"""

from contextlib import suppress
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.arena.models import Table
from games.rooms import phases
from games.rooms.clock import advance
from games.rooms.locking import RoomBusy, locked, without_waiting
from games.rooms.models import NOT_MISSING, Room, Seat, Stage

# A value of `Table.closed_through` that is past every phase.
FINISHED = 9999
# The last table to close wakes the rest. In case its process dies first, a held table also looks this often.
LOOK_AGAIN = timedelta(seconds=1.5)

_is_waking = ContextVar("is_waking", default=False)


class _Position(NamedTuple):
    code: str
    stage: str
    phase: int


class _Progress(NamedTuple):
    """All of `at` is None for a table that has yet to be opened."""

    at: _Position
    closed_through: int
    is_attended: bool


def hold(room: Room, now: datetime, *, is_last: bool) -> bool:
    """Note that a locked room has closed its phase, and keep it waiting if another table hasn't."""
    rows = Table.objects.filter(deal__tables__room=room).values_list("deal", "room", "closed_through")
    closed = {code: closed_through for _, code, closed_through in rows}
    reached = FINISHED if is_last else room.phase
    if closed.pop(room.code) < reached:
        Table.objects.filter(room=room).update(closed_through=reached)
    # After the commit, because two tables that close at the same moment can't see each other before it.
    transaction.on_commit(partial(_wake_tables, rows[0][0]), robust=True)
    if all(closed_through >= reached for closed_through in closed.values()):
        return False
    phases.lock(room, now + LOOK_AGAIN)
    return True


def _wake_tables(deal_id: int) -> None:
    """Step each table that has nothing left to wait for, one at a time so that other rooms get turns."""
    if _is_waking.get():
        return  # Called from one of the steps below, and the loop will look again.
    token = _is_waking.set(True)
    tried: set[_Position] = set()
    try:
        while waking := [each for each in _free_to_step(deal_id) if each not in tried]:
            tried.update(waking)
            for position in waking:
                _step_now(position)
    finally:
        _is_waking.reset(token)


def _free_to_step(deal_id: int) -> list[_Position]:
    """Held tables may step once every table has closed.

    Until then, the tables where no agent is present may step if they are the only ones still open.
    """
    is_attended = Exists(Seat.objects.filter(NOT_MISSING, room=OuterRef("room"), strategy=""))
    rows = Table.objects.filter(deal=deal_id).values_list(
        "room", "room__stage", "room__phase", "closed_through", is_attended
    )
    tables = [
        _Progress(_Position(code, stage, phase), closed_through, attended)
        for code, stage, phase, closed_through, attended in rows
    ]
    slowest = min(table.closed_through for table in tables)
    behind = [table for table in tables if table.closed_through == slowest]
    if held := [table.at for table in behind if table.at.stage == Stage.LOCKED and table.at.phase <= slowest]:
        return held
    # A deal that everyone has left runs at the clock's pace, which gives them time to come back.
    is_someone_waiting = any(table.is_attended for table in tables if table.closed_through > slowest)
    if not is_someone_waiting or any(table.is_attended or table.at.code is None for table in behind):
        return []
    return [table.at for table in behind if table.at.stage == Stage.OPEN]


def _step_now(position: _Position) -> None:
    with suppress(RoomBusy), without_waiting():  # Whoever holds the lock carries on, or its own clock does.
        with locked(position.code) as room:
            if (room.stage, room.phase) != (position.stage, position.phase) or room.due_at is None:
                return
            room.due_at = min(room.due_at, timezone.now())
        advance(position.code)
