"""Plays rooms through the engine, at any moment that the caller names."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from accounts.models import Player
from games.rooms import phases, states
from games.rooms.formats import format_of
from games.rooms.game import game_named
from games.rooms.lifecycle import new_room
from games.rooms.locking import locked
from games.rooms.models import Kind, Room, Stage
from games.rooms.seating import audience_of, seat_player

# Chooses the commands of a seat that has no built-in strategy, from its view.
Script = Callable[[Any], list[Any]]


def open_room(
    game: str,
    seats: Mapping[Player, str],
    now: datetime,
    kind: str = Kind.PUBLIC,
    clock_seconds: int | None = None,
) -> Room:
    """A started room. `seats` gives each player's strategy."""
    made = new_room(game, kind, audience_of(next(iter(seats))), created_at=now)
    with locked(made.code) as room:
        room.clock_seconds = clock_seconds or room.clock_seconds
        for player, strategy in seats.items():
            seat_player(room, player, strategy)
        game_named(game).start(room, now)
    return room


def play_out(room: Room, lots: int = 0, scripts: Mapping[Player, Script] | None = None) -> None:
    """Take each step at the moment that it is due: to a table's end, or until `lots` have been revealed."""
    game = game_named(room.game)
    while room.due_at:
        with locked(room.code) as room:
            assert room.due_at
            if room.stage == Stage.OPEN:
                for player, script in (scripts or {}).items():
                    _follow(room, player, script)
                phases.note_absences([room])
            if format_of(game.key).deals_lots and room.stage == Stage.REVIEW and not (lots := lots - 1):
                phases.end(room, room.due_at)
            else:
                game.step(room, room.due_at)


def _follow(room: Room, player: Player, script: Script) -> None:
    game = game_named(room.game)
    play = states.play_in(room)
    seat, state = play.lineup.index(player.pk), play.state
    for move in script(game.view(state, seat)):
        state = game.apply(state, seat, move)
    states.put(room, replace(play, state=state))
    room.seats.filter(player=player).update(acted_phase=room.phase)
