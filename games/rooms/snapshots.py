"""The one way out: pages, pushes and the API show a room only through `view`."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from django.utils import timezone

from games.rooms import sql, states
from games.rooms.game import game_named
from games.rooms.locking import no_such_room
from games.rooms.models import Room, Stage
from games.rooms.modes import mode_of
from games.rooms.play import Current
from games.rules.room import PlayerView, RatingView, RoomView, Total

SEATS_SHOWN = 16
MILLISECOND = timedelta(milliseconds=1)

_SEATS = """
    SELECT seat.player_id, number, seated, dealt_in, ready_phase, gone_at IS NOT NULL, missed_phase,
        total, rounds, wins, player.name, player.kind, room.version, room.code
    FROM rooms_seat seat
        JOIN rooms_room room ON room.code = seat.room_id
        JOIN accounts_player player ON player.id = seat.player_id
    WHERE seat.room_id {among}
    ORDER BY seated DESC, total DESC, seat.id
"""


class ShownSeat(NamedTuple):
    """What a view needs of a seat and its player, in the order of `_SEATS`."""

    player_id: int
    number: int
    seated: bool
    dealt_in: bool
    ready_phase: int | None
    is_gone: bool
    missed_phase: int | None
    total: int
    rounds: int
    wins: int
    name: str
    kind: str
    room_version: int
    room_code: str

    @property
    def is_away(self) -> bool:
        return self.is_gone or self.missed_phase is not None


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A room at one moment, secrets included. Seats and players are keyed by player id."""

    room: Room
    seats: dict[int, ShownSeat]
    current: Current | None
    # As everyone but themselves sees them.
    players: Mapping[int, PlayerView]


def load(code: str) -> Snapshot:
    if snapshot := code.isalnum() and load_many([code]).get(code):
        return snapshot
    raise no_such_room()


def load_many(codes: Collection[str]) -> dict[str, Snapshot]:
    """Read without locks, in three queries, and read again any room that changed in the meantime."""
    found: dict[str, Snapshot] = {}
    while codes:
        rooms = Room.objects.whole(codes)
        games = states.read(rooms)
        for room in rooms:
            if not room.state and (play := game_named(room.game).at_rest(room)):
                games[room.code] = Current(play)
        seats = _seats_by_room(codes)
        codes = []
        for room in rooms:
            if any(seat.room_version != room.version for seat in seats[room.code]):
                codes.append(room.code)
            else:
                found[room.code] = _snapshot(room, seats[room.code], games.get(room.code))
    return found


def versions(codes: Collection[str]) -> dict[str, int]:
    among, parameters = sql.among(codes)
    return dict(sql.run(f"SELECT code, version FROM rooms_room WHERE code {among}", parameters))


def _seats_by_room(codes: Collection[str]) -> defaultdict[str, list[ShownSeat]]:
    found = defaultdict(list)
    among, parameters = sql.among(codes)
    for seat in map(ShownSeat._make, sql.run(_SEATS.format(among=among), parameters)):
        found[seat.room_code].append(seat)
    return found


def _snapshot(room: Room, best_first: list[ShownSeat], current: Current | None) -> Snapshot:
    """It has everyone who is seated or in the game on the table, and the best of those who have left."""
    play = current.play if current else None
    shown = best_first[:SEATS_SHOWN]
    shown += [seat for seat in best_first[SEATS_SHOWN:] if play and seat.player_id in play.lineup]
    seats = {seat.player_id: seat for seat in sorted(shown, key=attrgetter("number"))}
    ratings = game_named(room.game).ratings(room, play, seats)
    players = {pk: _player(room, seat, ratings.get(pk)) for pk, seat in seats.items()}
    return Snapshot(room, seats, current, players)


def view(snapshot: Snapshot, viewer: int | None, now: datetime) -> RoomView[Any]:
    """What the player with id `viewer` may know. Anyone without a seat sees what the whole table sees."""
    room, play = snapshot.room, snapshot.current.play if snapshot.current else None
    players = dict(snapshot.players)
    if viewer in players:
        players[viewer] = _player(room, snapshot.seats[viewer], players[viewer].rating, is_me=True)
    lineup = list(play.lineup) if play else []
    table_seat = lineup.index(viewer) if viewer in lineup else None
    clock = room.paused_at or now
    held = room.hinted and room.stage != Stage.WAITING
    held |= room.stage == Stage.OPEN and mode_of(room).holds_each_deal
    whole = RoomView(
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
        table=game_named(room.game).view(play.state, table_seat) if play else None,
        # A challenge deals each of its lots in a room of its own, and numbers them.
        round=room.options.get("number", play.round) if play else 0,
        totals=_totals(snapshot, players),
        notices=(room.interruption,) if room.interruption else play.notices if play else (),
    )
    return mode_of(room).shown(whole)


def current_view(code: str, viewer: int | None) -> RoomView[Any]:
    return view(load(code), viewer, timezone.now())


def _player(room: Room, seat: ShownSeat, rating: RatingView | None, *, is_me: bool = False) -> PlayerView:
    return PlayerView(
        id=seat.player_id,
        name=seat.name,
        kind=seat.kind,
        is_me=is_me,
        is_host=seat.player_id == room.host_id,
        seated=bool(seat.seated),
        dealt_in=bool(seat.dealt_in),
        ready=seat.ready_phase == room.phase and room.stage in (Stage.OPEN, Stage.LOCKED, Stage.REVIEW),
        away=bool(seat.is_away),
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
