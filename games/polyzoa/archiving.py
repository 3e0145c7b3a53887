"""Adds an ended table to the archive of finished games."""

from datetime import datetime

from games.archive.storing import SeatResult, store
from games.polyzoa.models import Clearing
from games.polyzoa.tables import Stored
from games.rooms import participation
from games.rooms.models import Room
from games.rules.polyzoa.record import describe


def archive_table(room: Room, stored: Stored, now: datetime) -> None:
    """The record holds the clearings as they were stored during play, so that checking it means something."""
    table = stored.table
    clearings = Clearing.objects.filter(window__table=stored.row).order_by("window__number")
    record = describe(room.game, table, names=[], windows=clearings.values_list("record", flat=True))
    places = table.places or [None] * table.seats
    gains = [last - first for first, last in zip(table.history[0], table.stacks, strict=True)]
    counts_for = participation.players_of_table(room)
    seats = [
        SeatResult(player_id, gain, place, took_part=player_id in counts_for)
        for player_id, gain, place in zip(stored.lineup, gains, places, strict=True)
    ]
    store(room, record, seats, now, status=table.phase)
