"""The one way out: pages, pushes and the API show a room only through `view`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils import timezone

from games.rooms.game import Loaded, game_named
from games.rooms.locking import no_such_room, read_room
from games.rooms.models import Room, Stage
from games.rooms.modes import mode_of
from games.rooms.statements import fetch, placeholders
from games.rules.room import PlayerView, RatingView, RoomView, Total

SEATS_SHOWN = 16
MILLISECOND = timedelta(milliseconds=1)

_SEATS = """
    SELECT s.player_id, s.number, s.seated, s.dealt_in, s.ready_phase, s.gone_at IS NOT NULL,
        s.missed_phase IS NOT NULL, s.total, s.rounds, s.wins, p.name, p.kind, r.version
    FROM rooms_seat s JOIN accounts_player p ON p.id = s.player_id JOIN rooms_room r ON r.code = s.room_id
    WHERE s.room_id = %s
"""


class ShownSeat(NamedTuple):
    """What a view needs of a seat and its player. `version` is the room's, as it was when this was read.

    SQLite gives the flags as 0 and 1.
    """

    player_id: int
    number: int
    seated: bool
    dealt_in: bool
    ready_phase: int | None
    is_gone: bool
    has_missed: bool
    total: int
    rounds: int
    wins: int
    name: str
    kind: str
    version: int


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A room at one moment, secrets included. Seats and ratings are keyed by player id."""

    room: Room
    seats: dict[int, ShownSeat]
    loaded: Loaded[Any] | None
    ratings: Mapping[int, RatingView]


def load(code: str) -> Snapshot:
    """Read without the lock, and read again if a step committed in the meantime."""
    while True:
        if not (room := code.isalnum() and read_room(code)):
            raise no_such_room()
        if snapshot := _complete(room):
            return snapshot


def reload(earlier: Snapshot) -> Snapshot:
    """As `load`, but while the room's version stands only the sealed moves need reading again."""
    return _complete(earlier.room, earlier) or load(earlier.room.code)


def _complete(room: Room, earlier: Snapshot | None = None) -> Snapshot | None:
    """The snapshot of this version of the room, or None if the room has moved on."""
    try:
        loaded = game_named(room.game).load(room)
    except Exception:
        # Rows from before and after a step need not fit together. Any other fault is a real one.
        if _is_current(room):
            raise
        return None
    if earlier:
        return replace(earlier, loaded=loaded) if _is_current(room) else None
    seats = _seats(room, loaded.lineup if loaded else ())
    if any(seat.version != room.version for seat in seats.values()) or not (seats or _is_current(room)):
        return None
    return Snapshot(room, seats, loaded, game_named(room.game).ratings(room, seats))


def _is_current(room: Room) -> bool:
    return fetch("SELECT version FROM rooms_room WHERE code = %s", room.code) == [(room.version,)]


def _seats(room: Room, lineup: Sequence[int]) -> dict[int, ShownSeat]:
    """Everyone seated or in the game on the table, and the best of those who have left."""
    rows = fetch(f"{_SEATS} ORDER BY s.seated DESC, s.total DESC, s.id LIMIT %s", room.code, SEATS_SHOWN)
    if missing := set(lineup) - {player_id for player_id, *_ in rows}:
        rows += fetch(f"{_SEATS} AND s.player_id IN ({placeholders(missing)})", room.code, *missing)
    return {seat.player_id: seat for seat in sorted(map(ShownSeat._make, rows), key=attrgetter("number"))}


def view(snapshot: Snapshot, viewer: int | None, now: datetime) -> RoomView[Any]:
    """What the player with id `viewer` may know. Anyone without a seat sees what the whole table sees."""
    room, loaded = snapshot.room, snapshot.loaded
    players = {
        pk: _player(room, seat, viewer, snapshot.ratings.get(pk)) for pk, seat in snapshot.seats.items()
    }
    lineup = list(loaded.lineup) if loaded else []
    table_seat = lineup.index(viewer) if viewer in lineup else None
    clock = room.paused_at or now
    held = room.hinted and room.stage != Stage.WAITING
    held |= room.stage == Stage.OPEN and mode_of(room).holds_each_deal
    return RoomView(
        code=room.code,
        game=room.game,
        kind=room.kind,
        audience=room.audience,
        pace=room.pace,
        capacity=room.capacity,
        clock_seconds=room.clock_seconds,
        stage=room.stage,
        phase=room.phase,
        version=room.version,
        elapsed_ms=max(0, (clock - room.opened_at) // MILLISECOND),
        remaining_ms=max(0, (room.closes_at - clock) // MILLISECOND) if room.closes_at and not held else None,
        paused=room.paused_at is not None,
        hinted=room.hinted,
        mode=room.mode,
        last_round=room.options.get("lots"),
        group_url=room.group_url,
        me=players.get(viewer) if viewer else None,
        seated=tuple(player for player in players.values() if player.seated),
        players=tuple(players[player_id] for player_id in lineup),
        table=game_named(room.game).view(loaded.state, table_seat) if loaded else None,
        round=loaded.round if loaded else 0,
        totals=_totals(snapshot, players),
        notices=(room.interruption,) if room.interruption else loaded.notices if loaded else (),
    )


def current_view(code: str, viewer: int | None) -> RoomView[Any]:
    return view(load(code), viewer, timezone.now())


def _player(room: Room, seat: ShownSeat, viewer: int | None, rating: RatingView | None) -> PlayerView:
    return PlayerView(
        id=seat.player_id,
        name=seat.name,
        kind=seat.kind,
        is_me=seat.player_id == viewer,
        is_host=seat.player_id == room.host_id,
        seated=bool(seat.seated),
        dealt_in=bool(seat.dealt_in),
        ready=seat.ready_phase == room.phase and room.stage in (Stage.OPEN, Stage.LOCKED, Stage.REVIEW),
        away=bool(seat.is_gone or seat.has_missed),
        gone=bool(seat.is_gone),
        rating=rating,
    )


def _totals(snapshot: Snapshot, players: dict[int, PlayerView]) -> tuple[Total, ...]:
    seats = sorted((seat for seat in snapshot.seats.values() if seat.rounds), key=lambda seat: -seat.total)
    totals = [seat.total for seat in seats]
    return tuple(
        Total(players[seat.player_id], totals.index(seat.total) + 1, seat.total, seat.rounds, seat.wins)
        for seat in seats
    )
