"""Keeps a phase open until every move that reached a web process before its deadline has been committed.

Each web process reports, just after a deadline, that it has dealt with all that arrived before it. The step
waits for those reports. So a stalled database, a held lock or a frozen process delays a phase's end, and
costs nobody a move.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet

from games.rooms import sql
from games.rooms.models import Room, Stage, WebProcess
from games.rules.room import MAX_CLOCK_SECONDS

# Reports come each second. A process is silent once another has been reporting for this long without it.
SILENCE = timedelta(seconds=2.5)
# How long the players of a silent process are waited for.
LONGEST_WAIT = timedelta(seconds=30)
# Reports and steps both wait for the next tick, so that each covers all the deadlines since the last.
# If it divided a second, a street that opened just after one tick would wait longest for another.
TICK = timedelta(milliseconds=47)
_FIRST_TICK = datetime(2000, 1, 1, tzinfo=UTC)
# A room whose deadline is further off than any live clock is parked, and costs nothing until it comes near.
NEAR = timedelta(seconds=MAX_CLOCK_SECONDS + 5)
# Who is connected is long, and seldom needed, so each report reads that only if it is asked.
_REPORTS = sql.Table(WebProcess, defer=("players", "closed_pages"))


def in_active_play(now: datetime) -> QuerySet[Room]:
    return Room.objects.filter(due_at__lte=now + NEAR, paused_at=None)


def tick_after(moment: datetime) -> datetime:
    """The first tick at or after this moment. Ticks fall at the same times in every process."""
    return moment + (_FIRST_TICK - moment) % TICK


def latest_reports() -> list[WebProcess]:
    return _REPORTS.select()


def free_to_close(rooms: Sequence[Room], now: datetime) -> list[Room]:
    """Those of these due rooms whose steps may be taken now."""
    processes = latest_reports() if any(map(ran_its_clock, rooms)) else []
    return [room for room in rooms if not ran_its_clock(room) or _is_reported(room, processes, now)]


def _is_reported(room: Room, processes: Sequence[WebProcess], now: datetime) -> bool:
    assert room.due_at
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
    rooms = Room.objects.filter(due_at__gt=start, due_at__lte=end, paused_at=None)
    return {code: due_at for code, due_at in rooms.values_list("code", "due_at") if due_at}
