"""Parked rooms: lots in play whose deadlines are hours away, copied in bulk from one really dealt."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from benchmarks.live import crowd
from games.auction.models import Lot
from games.rooms import lifecycle
from games.rooms.clock import advance
from games.rooms.models import Kind, Room, Seat

# No real room's code has a hyphen.
PREFIX = "p-"
DUE_IN = timedelta(hours=6)
# On SQLite a long transaction would look like an outage.
ROOMS_AT_ONCE = 5000


def park(count: int) -> None:
    for first in range(0, count, ROOMS_AT_ONCE):
        code = crowd.seat("auction", crowd.log_in(2), 3600, kind=Kind.PRIVATE).code
        room, due_at = Room.objects.filter(pk=code), timezone.now() + DUE_IN
        room.update(due_at=timezone.now())
        while not (lot := Lot.objects.filter(room=code).first()):
            advance(code)
        numbers = range(first, min(first + ROOMS_AT_ONCE, count))
        its_code, digits = f"'{PREFIX}' || n", "(1000000000 + n)"
        its_lot = f"CAST('{lot.pk.hex[:-10]}' || {digits} AS {Lot._meta.pk.db_type(connection)})"
        its_state = f"replace(state, '{lot.pk}', '{str(lot.pk)[:-10]}' || {digits})"
        with transaction.atomic():
            room.update(closes_at=due_at, due_at=due_at)
            _copy(room, numbers, code=its_code, state=its_state)
            _copy(Seat.objects.filter(room=code), numbers, id="", room_id=its_code)
            _copy(Lot.objects.filter(room=code), numbers, id=its_lot, room_id=its_code)
        lifecycle.close(code)


def _copy(rows: QuerySet[Model], numbers: range, **changes: str) -> None:
    """`changes` gives a column's SQL in copy number `n`, or "" to leave it to the database."""
    meta = rows.model._meta
    columns = {field.column: f'"{field.column}"' for field in meta.concrete_fields} | changes
    columns = {f'"{name}"': value for name, value in columns.items() if value}
    wanted, parameters = rows.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies (n) AS (SELECT {numbers.start} "
            f"UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {numbers.stop}) "
            f"INSERT INTO {meta.db_table} ({', '.join(columns)}) SELECT {', '.join(columns.values())} "
            f"FROM {meta.db_table}, copies WHERE {meta.pk.column} IN ({wanted})",
            parameters,
        )
