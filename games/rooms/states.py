"""A game in play is the state that its room stored last, and the moves logged since then.

Storing a state raises the room's `checkpoint`, and each move names the checkpoint that it follows.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from games.rooms import log, sql
from games.rooms.commands import read_command
from games.rooms.game import Game, game_named
from games.rooms.models import Room
from games.rooms.play import Current, Play
from games.rules.refusal import Refusal

_NOTE_ACTED = """
    WITH mover (room, player, phase) AS (VALUES {rows})
    UPDATE rooms_seat SET acted_phase = mover.phase
    FROM mover WHERE room_id = mover.room AND player_id = mover.player AND acted_phase <> mover.phase
"""


def after(current: Current, game: Game[Any], seat: int, move: Any) -> Current:
    """Raises Refusal if the move breaks a rule."""
    play = replace(current.play, state=game.apply(current.play.state, seat, move))
    return Current(play, {**current.logged, seat: current.logged.get(seat, 0) + 1})


def read(rooms: Sequence[Room]) -> dict[str, Current]:
    """By code, the games in play in these rooms. It takes one query at most."""
    playing = [room for room in rooms if room.state]
    moves = log.since_checkpoint(playing)
    return {room.code: _replay(room, moves[room.code]) for room in playing}


def _replay(room: Room, moves: Sequence[tuple[int, str]]) -> Current:
    game = game_named(room.game)
    play = decode(room.game, room.state)
    state = play.state
    for seat, text in moves:
        # Each was legal when it was logged, but an upgrade may have changed a rule since.
        with suppress(Refusal):
            state = game.apply(state, seat, read_command(game, text))
    return Current(replace(play, state=state), Counter(seat for seat, _ in moves)) if moves else Current(play)


def take_in(rooms: Sequence[Room]) -> None:
    """Give each locked room its `current` game, and note which seats have moved."""
    found, movers = read(rooms), []
    for room in rooms:
        if current := found.get(room.code):
            room.current = current
            movers += [(room.code, current.play.lineup[seat], room.phase) for seat in current.logged]
    sql.run_with_rows(_NOTE_ACTED, movers)


def current_in(room: Room) -> Current | None:
    """For a locked room. None if it has no game in play."""
    if room.state and room.current is None:
        take_in([room])
    return room.current


def play_in(room: Room) -> Play[Any]:
    """For a locked room that has a game in play."""
    current = current_in(room)
    assert current
    return current.play


def put(room: Room, play: Play[Any] | None) -> None:
    """Replace a locked room's game, for everyone to see. None clears the table."""
    _store(room, play)
    room.mark_changed()


def fold_log(room: Room) -> None:
    """Store a locked room's game as it stands, so that its moves need not be read again. Nobody is told."""
    if (current := current_in(room)) and current.logged:
        _store(room, current.play)


def with_bots_moves(game: Game[Any], play: Play[Any]) -> Play[Any]:
    """Bots move as a street or window opens, so their moves need no log."""
    state = play.state
    for seat, strategy in sorted(play.bots.items()):
        for move in game.strategies[strategy](game.view(state, seat)):
            state = game.apply(state, seat, move)
    return replace(play, state=state)


def decode(game_key: str, stored: str) -> Play[Any]:
    return _adapter(game_named(game_key).state_type).validate_json(stored)


def _store(room: Room, play: Play[Any] | None) -> None:
    room.state = _adapter(game_named(room.game).state_type).dump_json(play).decode() if play else ""
    room.current = Current(play) if play else None
    room.checkpoint += 1


@cache
def _adapter(state_type: Any) -> TypeAdapter[Play[Any]]:
    return TypeAdapter(Play[state_type])
