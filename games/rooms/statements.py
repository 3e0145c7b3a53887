"""Runs the few hand-written SQL statements that every move needs. Everything else uses the ORM.

Building a queryset costs several times as much as running it, which matters only on this path. Each statement
must work on both PostgreSQL and SQLite. Pass a UUID as its `hex`, which both accept.
"""

from typing import Any

from django.db import connection
from django.db.models import Model


def fetch(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchall()


def execute(sql: str, *parameters: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


def select_from(model: type[Model]) -> str:
    """The start of a query for `Model.objects.raw`. A prepared `SELECT *` would fail after a migration."""
    columns = ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
    return f"SELECT {columns} FROM {model._meta.db_table}"
