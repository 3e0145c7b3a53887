"""The few statements that run on every move, compiled once.

Building and compiling a queryset costs several times what running it does. Use the plain ORM everywhere else.
"""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, UUIDField

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_UUID: Field[Any, Any] = UUIDField()


class _Argument(Expression):
    """Stands in for a value while a query is compiled."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: object, connection: object) -> Any:
        return "%s", [self]


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Decorates a function that returns a queryset, so that it returns that queryset's rows.

    The function runs once, on placeholders, so it may use its positional arguments (text, whole numbers or
    UUIDs) only as values in lookups.
    """

    @cache
    def compile_for(count: int) -> Any:
        queryset = build(*map(_Argument, range(count)))  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        template, compiler, sql, slots = compile_for(len(arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        values = [
            _UUID.get_db_prep_value(each, connection) if type(each) is UUID else each for each in arguments
        ]
        parameters = [values[slot.position] if type(slot) is _Argument else slot for slot in slots]
        # Django still runs the statement and builds the rows, from copies that skip the compiling.
        compiler, query = copy(compiler), copy(template.query)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, parameters)
        query.get_compiler = lambda *_, **__: compiler
        return list(template._iterable_class(QuerySet(template.model, query, DEFAULT_DB_ALIAS)))

    return rows  # type: ignore[return-value]


def update(row: Model, names: Collection[str]) -> None:
    """Like `row.save(update_fields=names)`."""
    fields = [row._meta.get_field(name) for name in names]
    settings = ", ".join(f"{_column(field)} = %s" for field in fields)
    sql = f'UPDATE "{row._meta.db_table}" SET {settings} WHERE {_column(row._meta.pk)} = %s'
    _execute(sql, [row], [*fields, row._meta.pk])


def upsert(rows: Sequence[Model], unique: Sequence[str]) -> None:
    """Insert rows of one model, each replacing any that has the same `unique` fields."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    places = f"({', '.join(['%s'] * len(fields))})"
    sql = (
        f'INSERT INTO "{meta.db_table}" ({", ".join(map(_column, fields))}) '
        f"VALUES {', '.join([places] * len(rows))} "
        f"ON CONFLICT ({', '.join(_column(meta.get_field(name)) for name in unique)}) DO UPDATE SET "
    )
    changed = [_column(field) for field in fields if field.name not in unique]
    _execute(sql + ", ".join(f"{column} = excluded.{column}" for column in changed), rows, fields)


def _column(field: Any) -> str:
    return f'"{field.column}"'


def _execute(sql: str, rows: Sequence[Model], fields: Sequence[Any]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [
        field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows for field in fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
