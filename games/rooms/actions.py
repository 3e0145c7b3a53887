"""The one way in: every move by a person or an agent goes through `act`."""

from datetime import datetime, timedelta
from functools import partial
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, transaction
from django.utils import timezone

from games.rooms import metrics, phases, presence
from games.rooms.clock import advance
from games.rooms.commands import MayLockIn, parse_command
from games.rooms.game import game_named
from games.rooms.locking import locked
from games.rooms.memory import cached_per_room_version
from games.rooms.models import Pace, Room, Seat, Stage
from games.rooms.modes import mode_of
from games.rooms.news import Push, announce
from games.rooms.statements import execute, fetch_instances, save_fields
from games.rules.refusal import Refusal
from games.rules.room import DismissHints, Here, Ready

_SEAT_FIELDS = [field.attname for field in Seat._meta.concrete_fields]


def act(code: str, player_id: int, phase: int, command: Any, arrived_at: datetime | None = None) -> None:
    """Commit a command, given as its dataclass or as a JSON object, or raise a Refusal and change nothing.

    It is in time if it reached the server before the deadline, however long it then had to wait.
    """
    arrived_at = arrived_at or timezone.now()
    with metrics.ACTION_SECONDS.time(), locked(code, durable=True, sealed=True) as room:
        now = timezone.now()
        game = game_named(room.game)
        if isinstance(command, dict):
            command = parse_command(game, command)
        if isinstance(command, Here):
            presence.page_touched(room, player_id, now)
            return
        seat = _acting_seat(room, player_id)
        _check_in_time(room, phase, arrived_at)
        if seat.gone_at:
            presence.welcome_back(room, seat, now)
        if isinstance(command, Ready):
            _set_ready(room, seat, command.ready, now)
        elif isinstance(command, DismissHints):
            _dismiss_hints(room, now)
        else:
            game.act(room, seat, command, now)
            if isinstance(command, MayLockIn) and command.lock_in:
                _set_ready(room, seat, True, now)
            else:
                _note_move(room, seat.pk)
        if not (isinstance(command, Ready) and mode_of(room).is_duplicate):
            transaction.on_commit(partial(announce, Push(room=code, player=player_id)))
    if room.due_at and room.due_at <= now:
        advance(code)


@cached_per_room_version
def _seat_rows(room: Room) -> dict[int, tuple[Any, ...]]:
    """By player. Plain tuples, since a move needs only one of them as a Seat."""
    seats = fetch_instances(Seat, "WHERE room_id = %s AND seated", room.code)
    return {seat.player_id: attrgetter(*_SEAT_FIELDS)(seat) for seat in seats}


def _acting_seat(room: Room, player_id: int) -> Seat:
    if not (row := _seat_rows(room).get(player_id)):
        raise Refusal("not_seated", "You have no seat in this room.")
    seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT_FIELDS, row)
    if not seat.dealt_in and room.stage != Stage.WAITING:
        raise Refusal("not_dealt_in", "You are watching this one, and will be dealt into the next.")
    return seat


def _check_in_time(room: Room, phase: int, arrived_at: datetime) -> None:
    if room.stage == Stage.ENDED:
        raise Refusal("ended", "This game is over.")
    if phase != room.phase:
        raise Refusal("wrong_phase", "The game had moved on, so that didn't count.")
    if room.stage == Stage.LOCKED or (room.due_at and (room.paused_at or arrived_at) >= room.due_at):
        raise Refusal("too_late", "Time was up, so that didn't count.")


@cached_per_room_version
def _note_move(room: Room, seat_id: int) -> None:
    """Cached, so that only a seat's first move in a phase costs this statement."""
    execute("UPDATE rooms_seat SET acted_phase = %s WHERE id = %s", room.phase, seat_id)


def _set_ready(room: Room, seat: Seat, ready: bool, now: datetime) -> None:
    if room.stage == Stage.WAITING:
        raise Refusal("not_open", "The game hasn't started.")
    if room.pace != Pace.WHEN_READY:
        raise Refusal("timed_room", "In this room every phase runs its whole clock.")
    # In a competition, showing each agent every other's flag would cost more than the moves themselves.
    is_news = ready != (seat.ready_phase == room.phase) and not mode_of(room).is_duplicate
    if is_news or seat.missed_phase is not None:
        room.mark_changed()
    seat.ready_phase, seat.acted_phase, seat.missed_phase = room.phase if ready else None, room.phase, None
    save_fields(seat, "ready_phase", "acted_phase", "missed_phase")
    phases.end_if_all_ready(room, now)


def _dismiss_hints(room: Room, now: datetime) -> None:
    if room.hinted and room.closes_at and room.stage != Stage.WAITING:
        phases.move_clock(room, now + timedelta(seconds=room.clock_seconds) - room.closes_at)
    room.hinted = False
