"""How a game moves its locked room from one phase to the next."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.rooms import sql
from games.rooms.models import Pace, Room, Seat, Stage
from games.rooms.modes import mode_of

# A first game's clock is held, but even that may not run forever unattended.
HELD_CLOCK = timedelta(minutes=15)
# The clock of a mode that holds each deal. It outlasts any course.
HELD_DEAL = timedelta(days=365)

# A seat was present for a turn if it acted, or if its person touched the page and has not gone.
_NOTE_ABSENCES = """
    WITH closing (room, phase) AS (VALUES {rows})
    UPDATE rooms_seat SET
        never_moved = (acted_phase = 0),
        missed_phase = CASE WHEN acted_phase < phase AND touched_phase < phase THEN phase END,
        turns_present = turns_present
            + CASE WHEN acted_phase >= phase OR (touched_phase >= phase AND gone_at IS NULL) THEN 1 ELSE 0 END
    FROM closing WHERE room_id = closing.room AND dealt_in AND strategy = ''
"""


def open_for_actions(room: Room, now: datetime, lock_delay: timedelta = timedelta()) -> None:
    """Open a street or window."""
    clock = HELD_DEAL if mode_of(room).holds_each_deal else timedelta(seconds=room.clock_seconds)
    _begin(room, Stage.OPEN, now, clock, lock_delay)


def open_review(room: Room, now: datetime, seconds: float) -> None:
    """Open a reveal or review."""
    _begin(room, Stage.REVIEW, now, timedelta(seconds=seconds))


def lock(room: Room, due_at: datetime) -> None:
    """Take no more actions in this phase. The next step, due at `due_at`, commits apart from this one."""
    room.stage, room.closes_at, room.due_at = Stage.LOCKED, None, due_at


def wait(room: Room, now: datetime, seconds: float | None = None) -> None:
    """Wait for players, or count down `seconds` to a step that starts the game."""
    room.stage, room.opened_at = Stage.WAITING, now
    room.closes_at = room.due_at = None if seconds is None else now + timedelta(seconds=seconds)


def interrupt(room: Room, now: datetime, reason: str, seconds: float | None = None) -> None:
    """Stop a game of rounds, tell the players why, and `wait`."""
    room.seats.update(dealt_in=False, missed_phase=None)
    room.interruption = reason
    wait(room, now, seconds)


def start_within(room: Room, now: datetime, seconds: int | None) -> None:
    """Start a waiting room's countdown, or shorten it, but never lengthen it. None stops it."""
    if seconds is None or room.due_at is None or room.due_at > now + timedelta(seconds=seconds):
        wait(room, now, seconds)


def end(room: Room, now: datetime) -> None:
    room.stage, room.opened_at, room.hinted = Stage.ENDED, now, False
    room.closes_at = room.due_at = room.paused_at = None
    room.interruption = ""
    room.seats.update(exclusive=False, expected_until=None)


def _begin(
    room: Room, stage: Stage, now: datetime, clock: timedelta, lock_delay: timedelta = timedelta()
) -> None:
    room.stage, room.phase, room.opened_at = stage, room.phase + 1, now
    room.interruption = ""
    room.closes_at = now + (HELD_CLOCK if room.hinted else clock)
    room.due_at = room.closes_at + lock_delay


def move_clock(room: Room, by: timedelta) -> None:
    """Shift the countdown and the deadline together, which keeps the lock delay."""
    if room.closes_at:
        room.closes_at += by
    if room.due_at:
        room.due_at += by


def in_play(room: Room) -> list[Seat]:
    return list(room.seats.filter(dealt_in=True).order_by("number"))


def note_absences(rooms: Sequence[Room]) -> None:
    """Call as these rooms' streets or windows close."""
    for room in rooms:
        room.turns += 1
    sql.run_with_rows(_NOTE_ABSENCES, [(room.code, room.phase) for room in rooms])


def end_if_all_ready(room: Room, now: datetime) -> None:
    if room.pace != Pace.WHEN_READY or room.stage not in (Stage.OPEN, Stage.REVIEW) or room.paused_at:
        return
    if room.closes_at is None:
        return  # Its countdown has yet to start, because a seat is still free.
    players = [seat for seat in in_play(room) if seat.seated and not seat.strategy]
    ready = [seat for seat in players if seat.ready_phase == room.phase]
    if ready and room.due_at and all(seat in ready for seat in players if seat.is_present):
        room.due_at = min(room.due_at, now)
