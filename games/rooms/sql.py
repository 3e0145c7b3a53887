"""The few statements that run on every move, compiled once.

Building and compiling a queryset costs several times what running it does. Use the plain ORM everywhere else.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, UUIDField
from django.db.models.base import ModelState
from django.db.models.query import get_related_populators

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row", bound=Model)

_UUID: Field[Any, Any] = UUIDField()


class _Argument(Expression):
    """Stands in for a value while a query is compiled."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: object, connection: object) -> Any:
        return "%s", [self]


class _Select:
    """What Django's `ModelIterable` works out anew for each query: the SQL, and how to build its rows."""

    def __init__(self, queryset: QuerySet[Any]) -> None:
        self.model = queryset.model
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.slots = self.compiler.as_sql()
        select, model_info = self.compiler.select, self.compiler.klass_info
        own = model_info["select_fields"]
        self.columns = slice(own[0], own[-1] + 1)
        self.names = [column.target.attname for column, *_ in select[self.columns]]
        self.converters = self.compiler.get_converters([column for column, *_ in select])
        self.related = get_related_populators(model_info, select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        values = [
            _UUID.get_db_prep_value(each, connection) if type(each) is UUID else each for each in arguments
        ]
        parameters = [values[slot.position] if type(slot) is _Argument else slot for slot in self.slots]
        rows = _run(connection, self.sql, parameters).fetchall()
        return list(map(self._build, self.compiler.apply_converters(rows, self.converters)))

    def _build(self, row: Sequence[object]) -> Model:
        # As unpickling does, which is several times quicker than `__init__` and sends no signals.
        instance: Model = object.__new__(self.model)
        state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        instance.__dict__.update(zip(self.names, row[self.columns], strict=True), _state=state)
        for related in self.related:
            related.populate(row, instance)
        for name, position in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[position])
        return instance


def compiled(build: Callable[Arguments, QuerySet[Row]]) -> Callable[Arguments, list[Row]]:
    """Decorates a function that returns a queryset of instances, so that it returns those instances.

    The function runs once, on placeholders, so it may use its positional arguments (text, whole numbers or
    UUIDs) only as values in lookups.
    """

    @cache
    def select(count: int) -> _Select:
        return _Select(build(*map(_Argument, range(count))))  # type: ignore[call-arg, arg-type]

    @wraps(build)
    def rows(*arguments: object) -> list[Row]:
        return select(len(arguments)).run(arguments)

    return rows  # type: ignore[return-value]


def update(row: Model, names: Collection[str]) -> None:
    """Like `row.save(update_fields=names)`."""
    _execute(*_update(type(row), frozenset(names)), [row])


def insert(row: Model) -> None:
    """Like `row.save(force_insert=True)`, for a row that has its key already."""
    _execute(*_insert(type(row), 1), [row])


def upsert(rows: Sequence[Model], unique: Sequence[str]) -> None:
    """Insert rows of one model, each replacing any that has the same `unique` fields."""
    if rows:
        _execute(*_upsert(type(rows[0]), len(rows), tuple(unique)), rows)


@cache
def _update(model: type[Model], names: frozenset[str]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields = [meta.get_field(name) for name in sorted(names)]
    settings = ", ".join(f"{_column(field)} = %s" for field in fields)
    return f'UPDATE "{meta.db_table}" SET {settings} WHERE {_column(meta.pk)} = %s', [*fields, meta.pk]


@cache
def _insert(model: type[Model], count: int) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, places = ", ".join(map(_column, fields)), f"({', '.join(['%s'] * len(fields))})"
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {", ".join([places] * count)}', fields


@cache
def _upsert(model: type[Model], count: int, unique: tuple[str, ...]) -> tuple[str, list[Any]]:
    sql, fields = _insert(model, count)
    key = ", ".join(_column(model._meta.get_field(name)) for name in unique)
    changed = [_column(field) for field in fields if field.name not in unique]
    settings = ", ".join(f"{column} = excluded.{column}" for column in changed)
    return f"{sql} ON CONFLICT ({key}) DO UPDATE SET {settings}", fields


def _column(field: Any) -> str:
    return f'"{field.column}"'


def _execute(sql: str, fields: Sequence[Any], rows: Sequence[Model]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [
        field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows for field in fields
    ]
    _run(connection, sql, values)


def _run(connection: Any, sql: str, parameters: Sequence[object]) -> Any:
    """A statement keeps its cursor while the connection lasts: a new one is a quarter of a query's cost."""
    if connection.queries_logged:  # A cursor logs or not from the moment it is made.
        cursor = connection.cursor()
    else:
        connection.close_if_health_check_failed()
        kept = vars(connection).setdefault("kept_cursors", {})
        if (cursor := kept.get(sql)) is None or cursor.connection is not connection.connection:
            cursor = kept[sql] = connection.cursor()
    cursor.execute(sql, parameters)
    return cursor
