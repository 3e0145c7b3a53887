"""Keeps a phase open until every move that reached a web process before its deadline has been committed.

Each web process reports, just after a deadline, that it has dealt with all that arrived before it. The step
waits for those reports. So a stalled database, a held lock or a frozen process delays a phase's end, and
costs nobody a move.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.rooms.models import Room, Stage, WebProcess
from games.rooms.statements import as_stored, as_time, fetch, fetch_instances

# Reports come each second. A process is silent once another has been reporting for this long without it.
SILENCE = timedelta(seconds=2.5)
# How long the players of a silent process are waited for.
LONGEST_WAIT = timedelta(seconds=30)

_BETWEEN = "SELECT code, due_at FROM rooms_room WHERE due_at > %s AND due_at <= %s AND paused_at IS NULL"


def may_close(room: Room, now: datetime) -> bool:
    """Whether the room's due step may be taken now."""
    if not ran_its_clock(room):
        return True
    assert room.due_at
    processes = fetch_instances(WebProcess, "", defer="players")
    behind = [process for process in processes if _done_through(process, room.code) < room.due_at]
    if room.stage != Stage.OPEN:
        # A street or window waits out any outage, to be given a new clock. Other phases get none.
        behind = [process for process in behind if now - process.at < LONGEST_WAIT]
    return all(
        is_silent(process, processes) and room.code not in {*process.pending, *process.players}
        for process in behind
    )


def ran_its_clock(room: Room) -> bool:
    """False when nobody can be short of time: everyone was ready, or there was no countdown."""
    if not room.due_at or not room.closes_at or room.due_at < room.closes_at:
        return False
    return room.stage != Stage.WAITING or room.closes_at != room.opened_at


def _done_through(process: WebProcess, code: str) -> datetime:
    oldest = process.pending.get(code)
    return datetime.fromisoformat(oldest) if oldest else process.heard_through


def is_silent(process: WebProcess, processes: Sequence[WebProcess]) -> bool:
    """Frozen or dead. When the database stalls, every process stops reporting, and none counts as silent."""
    return any(other.at - max(process.at, other.steady_since) > SILENCE for other in processes)


def between(start: datetime, end: datetime) -> dict[str, datetime]:
    """By room, the deadlines after `start` and up to `end`."""
    return {code: as_time(due_at) for code, due_at in fetch(_BETWEEN, as_stored(start), as_stored(end))}
