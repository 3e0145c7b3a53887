"""Adds an ended table to the archive of finished games."""

from collections.abc import Sequence
from datetime import datetime

from games.archive.storing import SeatResult, store
from games.polyzoa.records import cleared_windows
from games.rooms import participation
from games.rooms.models import Room
from games.rules.polyzoa.record import describe
from games.rules.polyzoa.table import Table
from games.rules.records import Record


def archive_table(room: Room, table: Table, lineup: Sequence[int], now: datetime) -> Record:
    """The record holds the clearings as they were stored during play, so that checking it means something."""
    record = describe(room.game, table, names=[""] * len(lineup), windows=cleared_windows(table))
    places = table.places or [None] * table.seats
    gains = [last - first for first, last in zip(table.history[0], table.stacks, strict=True)]
    counts_for = participation.players_of_table(room)
    seats = [
        SeatResult(player_id, gain, place, took_part=player_id in counts_for)
        for player_id, gain, place in zip(lineup, gains, places, strict=True)
    ]
    store(room, record, seats, now, status=table.phase)
    return record
