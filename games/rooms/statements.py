"""Runs the few hand-written SQL statements that every move needs. Everything else uses the ORM.

Building a queryset costs several times as much as running it, which matters only on this path. Each statement
must work on both PostgreSQL and SQLite. Pass a UUID as its `hex`, which both accept.
"""

import json
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model, UUIDField

Row = TypeVar("Row", bound=Model)


def fetch(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def execute(sql: str, *parameters: Any) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)


def fetch_instances(model: type[Row], clauses: str, *parameters: Any) -> list[Row]:
    """For example, `fetch_instances(Room, "WHERE code = %s", code)`. `objects.raw` takes twice as long."""
    fields = model._meta.concrete_fields
    names = [field.attname for field in fields]
    return [
        model.from_db(DEFAULT_DB_ALIAS, names, list(map(_to_python, fields, row)))
        for row in fetch(f"{_select_from(model)} {clauses}", *parameters)
    ]


@cache
def _select_from(model: type[Model]) -> str:
    """A prepared `SELECT *` would fail once a migration had added a column."""
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
    return f"SELECT {columns} FROM {model._meta.db_table}"


def _to_python(field: "Field[Any, Any]", value: Any) -> Any:
    """JSON arrives as text. So do SQLite's UUIDs, and its times have no zone."""
    if isinstance(value, str):
        if isinstance(field, JSONField):
            return json.loads(value)
        if isinstance(field.target_field if field.is_relation else field, UUIDField):  # type: ignore[attr-defined]
            return UUID(value)
    elif isinstance(value, datetime) and value.tzinfo is None:
        return value.replace(tzinfo=UTC)
    return value
