"""Runs the few hand-written SQL statements that every move or step needs. Everything else uses the ORM.

Building a queryset costs several times as much as running it, which matters only on this path. Each statement
must work on both PostgreSQL and SQLite. Pass a UUID as its `hex`, and a time through `as_stored`.
"""

import json
import threading
from collections.abc import Callable, Sized
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

Row = TypeVar("Row", bound=Model)
Converter = Callable[[Any], Any]


class _Cursors(threading.local):
    """A thread keeps a cursor for each statement, since making one is a quarter of the cost of a query."""

    def __init__(self) -> None:
        self._by_statement: dict[str, CursorWrapper] = {}

    def run(self, sql: str, parameters: tuple[Any, ...]) -> CursorWrapper:
        connection, cursor = connections[DEFAULT_DB_ALIAS], self._by_statement.get(sql)
        # Whether a cursor logs its queries is settled when it is made.
        if cursor is None or cursor.connection is not connection.connection or connection.queries_logged:
            cursor = self._by_statement[sql] = connection.cursor()
        cursor.execute(sql, parameters)
        return cursor


_cursors = _Cursors()


def fetch(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    rows: list[tuple[Any, ...]] = _cursors.run(sql, parameters).fetchall()
    return rows


def execute(sql: str, *parameters: Any) -> None:
    _cursors.run(sql, parameters)


def placeholders(values: Sized) -> str:
    """For an IN clause, which PostgreSQL refuses if it is empty."""
    return ", ".join(["%s"] * len(values))


def as_stored(time: datetime) -> Any:
    """SQLite compares times as text, so a parameter has to be written as its column is."""
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(time)


def as_time(value: datetime) -> datetime:
    """A fetched time. SQLite's have no zone."""
    return value if value.tzinfo else value.replace(tzinfo=UTC)


def fetch_instances(model: type[Row], clauses: str, *parameters: Any, defer: str = "") -> list[Row]:
    """For example, `fetch_instances(Room, "WHERE code = %s", code)`. `objects.raw` takes twice as long.

    The field named by `defer` is read only if it is used.
    """
    select, names, converters = _layout_of(model, defer)
    instances = []
    for row in fetch(f"{select} {clauses}", *parameters):
        values = list(row)
        for column, convert in converters:
            if values[column] is not None:
                values[column] = convert(values[column])
        instances.append(model.from_db(DEFAULT_DB_ALIAS, names, values))
    return instances


def save_fields(instance: Model, *names: str) -> None:
    """As `instance.save(update_fields=names)` for plain values, and with no signals."""
    meta, connection = instance._meta, connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *settings, key = (f'"{field.column}" = %s' for field in fields)
    values = (field.get_db_prep_save(getattr(instance, field.attname), connection) for field in fields)
    execute(f"UPDATE {meta.db_table} SET {', '.join(settings)} WHERE {key}", *values)


@cache
def _layout_of(model: type[Model], defer: str) -> tuple[str, list[str], list[tuple[int, Converter]]]:
    fields = [field for field in model._meta.concrete_fields if field.name != defer]
    # A prepared `SELECT *` would fail once a migration had added a column.
    columns = ", ".join(f'"{field.column}"' for field in fields)
    converters = [(column, found) for column, field in enumerate(fields) if (found := _converter_for(field))]
    return f"SELECT {columns} FROM {model._meta.db_table}", [field.attname for field in fields], converters


def _converter_for(field: Any) -> Converter | None:
    """JSON arrives as text. So do SQLite's UUIDs, and its times have no zone."""
    kind = (field.target_field if field.is_relation else field).get_internal_type()
    if kind == "JSONField":
        return json.loads
    from_sqlite: dict[str, Converter] = {"UUIDField": UUID, "DateTimeField": as_time}
    return from_sqlite.get(kind) if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else None
