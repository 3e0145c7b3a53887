"""The one way out: pages, pushes and the API show a room only through `view`."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.rooms.game import Loaded, game_named
from games.rooms.locking import no_such_room
from games.rooms.models import Kind, Room, Seat, Stage
from games.rules.room import PlayerView, RoomView, Total

FORMER_PLAYERS_SHOWN = 12
MILLISECOND = timedelta(milliseconds=1)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A room at one moment, secrets included. Seats are keyed by player id."""

    room: Room
    seats: dict[int, Seat]
    loaded: Loaded[Any] | None


def load(code: str) -> Snapshot:
    """Read without the lock, and read again if a step committed in the meantime."""
    while True:
        room = Room.objects.filter(pk=code).first() if code.isalnum() else None
        if room is None:
            raise no_such_room()
        unchanged = Room.objects.filter(pk=code, version=room.version)
        try:
            loaded = game_named(room.game).load(room)
            seats = _seats(room, loaded)
        except Exception:
            # Rows from either side of a step need not fit together.
            if unchanged.exists():
                raise
        else:
            if unchanged.exists():
                return Snapshot(room, seats, loaded)


def _seats(room: Room, loaded: Loaded[Any] | None) -> dict[int, Seat]:
    wanted = Q(seated=True) | Q(player_id__in=loaded.lineup if loaded else ())
    if room.kind != Kind.PUBLIC:
        wanted |= Q(pk__in=room.seats.filter(strategy="").order_by("-pk").values("pk")[:FORMER_PLAYERS_SHOWN])
    if game_named(room.game).has_rounds:
        wanted |= Q(
            pk__in=room.seats.filter(rounds__gt=0).order_by("-total").values("pk")[:FORMER_PLAYERS_SHOWN]
        )
    return {
        seat.player_id: seat for seat in room.seats.filter(wanted).select_related("player").order_by("number")
    }


def view(snapshot: Snapshot, viewer: int | None, now: datetime) -> RoomView[Any]:
    """What the player with id `viewer` may know. Anyone without a seat sees what the whole table sees."""
    room, loaded = snapshot.room, snapshot.loaded
    players = {player_id: _player(room, seat, viewer) for player_id, seat in snapshot.seats.items()}
    lineup = list(loaded.lineup) if loaded else []
    table_seat = lineup.index(viewer) if viewer in lineup else None
    clock = room.paused_at or now
    held = room.hinted and room.stage != Stage.WAITING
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
        group_url=room.group_url,
        me=players.get(viewer) if viewer else None,
        seated=tuple(player for player in players.values() if player.seated),
        players=tuple(players[player_id] for player_id in lineup),
        table=game_named(room.game).view(loaded.state, table_seat) if loaded else None,
        round=loaded.round if loaded else 0,
        totals=_totals(snapshot, players),
        notices=loaded.notices if loaded else (),
    )


def current_view(code: str, viewer: int | None) -> RoomView[Any]:
    return view(load(code), viewer, timezone.now())


def _player(room: Room, seat: Seat, viewer: int | None) -> PlayerView:
    return PlayerView(
        id=seat.player_id,
        name=seat.player.name,
        kind=seat.player.kind,
        is_me=seat.player_id == viewer,
        is_host=seat.player_id == room.host_id,
        seated=seat.seated,
        dealt_in=seat.dealt_in,
        ready=seat.ready_phase == room.phase and room.stage in (Stage.OPEN, Stage.LOCKED, Stage.REVIEW),
        away=seat.missed_phase is not None,
    )


def _totals(snapshot: Snapshot, players: dict[int, PlayerView]) -> tuple[Total, ...]:
    seats = sorted((seat for seat in snapshot.seats.values() if seat.rounds), key=lambda seat: -seat.total)
    totals = [seat.total for seat in seats]
    return tuple(
        Total(players[seat.player_id], totals.index(seat.total) + 1, seat.total, seat.rounds, seat.wins)
        for seat in seats
    )
