"""Adds a game to the archive as it ends."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.archive import follow_ups
from games.archive.models import FinishedGame, FinishedSeat, Visibility
from games.rooms.models import Kind, Room
from games.rules.records import Record

# Set this in a room's `options` to keep its finished games from everyone until `access.release`.
HIDE_GAMES = "hide_games"


class SeatResult(NamedTuple):
    player_id: int
    score: int
    place: int | None = None
    took_part: bool = True


def store(
    room: Room,
    record: Record,
    seats: Sequence[SeatResult],
    ended_at: datetime,
    *,
    number: int = 1,
    pool: str = "",
    status: str = FinishedGame.Status.FINISHED,
) -> FinishedGame:
    """Call this in the transaction that ends the game. It takes three queries, and stores no names."""
    game = FinishedGame.objects.create(
        id=record["id"],
        game=room.game,
        room=room,
        number=number,
        status=status,
        pool=pool,
        ended_at=ended_at,
        visibility=_visibility(room),
        record_json=json.dumps({**record, "seats": []}, ensure_ascii=False, separators=(",", ":")),
    )
    FinishedSeat.objects.bulk_create(
        FinishedSeat(game=game, seat=seat, **result._asdict()) for seat, result in enumerate(seats)
    )
    follow_ups.add_for_new_game(game)
    return game


def _visibility(room: Room) -> Visibility:
    if room.options.get(HIDE_GAMES):
        return Visibility.HIDDEN
    return Visibility.PLAYERS if room.kind == Kind.PRIVATE else Visibility.EVERYONE
