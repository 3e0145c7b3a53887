"""Takes a socket's commands. A sealed move needs no lock, and commits in a batch with other rooms' moves.

It is checked against the hub's copy of its room, and the log takes it only if that copy was current. Any
other command, and any move that fails on the way, goes to `actions.act`, which has the last word.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from games.rooms import actions, log, metrics
from games.rooms.commands import locks_in, parse_command
from games.rooms.game import game_named
from games.rooms.live.background import Batches, in_database, in_turn
from games.rooms.live.hub import hub
from games.rooms.log import CheckedMove
from games.rooms.snapshots import Snapshot
from games.rules.refusal import Refusal

MOVES_AT_ONCE = 100
# With this many rooms open, another move is likely within a moment, and the two can share a commit.
ROOMS_TO_GATHER, GATHER_SECONDS = 200, 0.01


async def submit(
    code: str, player_id: int, phase: int, message: dict[str, Any], arrived_at: datetime
) -> None:
    """Returns once the command is committed, or raises as `act` does."""
    with suppress(Refusal):
        if (snapshot := await hub.snapshot_of(code)) and (move := _sealed_move(snapshot, player_id, message)):
            actions.check_in_time(snapshot.room, phase, arrived_at)
            row, _ = actions.check_move(snapshot.room, snapshot.current, player_id, move)
            if row.sequence < actions.LONGEST_LOG and await _commit(row):
                hub.note_move(player_id, row, move)
                return
    await in_turn(code, partial(actions.act, code, player_id, phase, message, arrived_at))


def _sealed_move(snapshot: Snapshot, player_id: int, message: dict[str, Any]) -> Any:
    """The command, if it would change nothing but the log."""
    game, seat = game_named(snapshot.room.game), snapshot.seats.get(player_id)
    command = parse_command(game, message)
    is_at_the_table = seat and seat.seated and seat.dealt_in and not seat.is_away
    return command if is_at_the_table and isinstance(command, game.moves) and not locks_in(command) else None


async def _commit(row: CheckedMove) -> bool:
    with metrics.ACTION_SECONDS.time():
        return await _batches.add(row)


async def _append(rows: Sequence[CheckedMove]) -> list[bool]:
    return await in_database(partial(log.append, rows))


def _gather_seconds() -> float:
    return GATHER_SECONDS if len(hub.rooms) >= ROOMS_TO_GATHER else 0


_batches = Batches(_append, MOVES_AT_ONCE, _gather_seconds)
