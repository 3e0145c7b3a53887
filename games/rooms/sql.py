"""For the few statements that run at every move or step. The ORM takes longer to build one than to run it."""

import json
from collections.abc import Callable, Collection, Sequence
from datetime import UTC
from itertools import chain
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, models

Model = TypeVar("Model", bound=models.Model)

# psycopg parses a statement afresh if it has more parameters, and PostgreSQL plans one afresh if it has ANY.
_LONG_LIST = 50
# Both databases give JSON as text. SQLite gives a UUID as text too, and a time without its zone.
_READERS: dict[type, Callable[[Any], Any]] = {
    models.JSONField: json.loads,
    models.UUIDField: lambda value: UUID(str(value)),
    models.DateTimeField: lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC),
}


def among(values: Collection[Any]) -> tuple[str, list[Any]]:
    """What follows a column's name to match any of these values, and the parameters for that."""
    if len(values) > _LONG_LIST and connection.vendor == "postgresql":
        return "= ANY(%s)", [list(values)]
    return f"IN ({_marks(values) or 'NULL'})", list(values)


def _marks(values: Collection[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def run(statement: str, parameters: Sequence[Any]) -> list[Any]:
    """The rows that the statement returns, if it returns any."""
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []


def run_with_rows(statement: str, rows: Sequence[Sequence[Any]], *more: Any) -> list[Any]:
    """As `run`, for a statement that begins with `VALUES {rows}`. With no rows, it does nothing."""
    if not rows:
        return []
    values = ", ".join([f"({_marks(rows[0])})"] * len(rows))
    return run(statement.format(rows=values), [*chain(*rows), *more])


class Table(Generic[Model]):
    """Reads a model's rows. `raw` would work out again, for every query, how to read each column."""

    def __init__(self, model: type[Model], defer: Collection[str] = ()) -> None:
        fields = [field for field in model._meta.concrete_fields if field.name not in defer]
        self._model, self._names = model, [field.attname for field in fields]
        self._select = f"SELECT {', '.join(self._names)} FROM {model._meta.db_table} "
        self._readers = [
            (at, _READERS[type(each)]) for at, each in enumerate(fields) if type(each) in _READERS
        ]

    def select(self, rest: str = "", parameters: Sequence[Any] = ()) -> list[Model]:
        """`rest` is the statement from its WHERE on."""
        found = []
        for row in map(list, run(self._select + rest, parameters)):
            for at, read in self._readers:
                if row[at] is not None:
                    row[at] = read(row[at])
            found.append(self._model.from_db(DEFAULT_DB_ALIAS, self._names, row))
        return found
