"""The log of moves, for every game. A row is added, and never changed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from games.rooms import sql
from games.rooms.models import Room, Stage

# FOR SHARE makes a step wait for the move, or the move miss the room: without it, a move could get in after
# the step had read the log. SKIP LOCKED keeps one locked room from holding up the rest of the batch.
_APPEND = """
    WITH new (room, version, checkpoint, seat, sequence, command, arrival) AS (VALUES {{rows}})
    INSERT INTO rooms_move (room_id, phase, checkpoint, seat, sequence, command, at)
    SELECT room.code, room.phase, room.checkpoint, new.seat, new.sequence, new.command, %s
    FROM new JOIN rooms_room room ON room.code = new.room
    WHERE room.version = new.version AND room.checkpoint = new.checkpoint
    ORDER BY new.arrival {locking}
    ON CONFLICT DO NOTHING
    RETURNING room_id, checkpoint, seat, sequence, command
"""
_SINCE_CHECKPOINT = """
    WITH wanted (room, phase, checkpoint) AS (VALUES {rows})
    SELECT move.room_id, move.seat, move.command
    FROM wanted JOIN rooms_move move
        ON (move.room_id, move.phase, move.checkpoint) = (wanted.room, wanted.phase, wanted.checkpoint)
    ORDER BY move.id
"""


class CheckedMove(NamedTuple):
    """A move that was legal in this version of its room, after its seat's `sequence - 1` earlier moves."""

    room: str
    version: int
    checkpoint: int
    seat: int
    sequence: int
    command: str


def append(moves: Sequence[CheckedMove]) -> list[bool]:
    """Add these moves in one statement, and say which went in.

    One stays out if its room has changed since it was checked or is locked by someone else, or if its seat
    has moved meanwhile. So two tabs can't spend the same tokens twice.
    """
    locking = "FOR SHARE OF room SKIP LOCKED" if connection.vendor == "postgresql" else ""
    rows = [(*move, arrival) for arrival, move in enumerate(moves)]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    added = set(sql.run_with_rows(_APPEND.format(locking=locking), rows, now))
    return [(move.room, *move[2:]) in added for move in moves]


def since_checkpoint(rooms: Sequence[Room]) -> defaultdict[str, list[tuple[int, str]]]:
    """By room, each move's seat and command, in the order in which they were committed."""
    found = defaultdict(list)
    # A locked street or window has had its moves folded in.
    wanted = [(room.code, room.phase, room.checkpoint) for room in rooms if room.stage != Stage.LOCKED]
    for code, seat, command in sql.run_with_rows(_SINCE_CHECKPOINT, wanted):
        found[code].append((seat, command))
    return found
