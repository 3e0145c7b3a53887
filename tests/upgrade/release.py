"""Loads the data that the release wrote, and finds things in it by name. See `write_release_data.py`."""

import json
from datetime import datetime
from pathlib import Path

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from accounts.models import Player
from games.groups.models import Group
from games.rooms.models import Room

DATA = json.loads(Path(__file__).with_name("release-40e3e62.json").read_text())
SAVED_AT = datetime.fromisoformat(DATA["saved_at"])


def player(name):
    return Player.objects.get(pk=DATA["players"][name])


def room(name):
    return Room.objects.get(pk=DATA["rooms"][name])


def group(name):
    return Group.objects.get(code=DATA["groups"][name])


def rows(label):
    """A model's rows as the release stored them, as dicts. For example, `rows("auction.Lot")`."""
    table = DATA["tables"][label]
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def load():
    """Give the empty default database the release's tables and rows."""
    apps = MigrationExecutor(connection).migrate([tuple(node) for node in DATA["migrations"]]).apps
    models = [
        model for model in apps.get_models(include_auto_created=True) if model._meta.label in DATA["tables"]
    ]
    assert len(models) == len(DATA["tables"])
    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            _fill(cursor, model, **DATA["tables"][model._meta.label])
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _fill(cursor, model, columns, rows):
    """In SQL, because the ORM would stamp some dates afresh."""
    fields = [model._meta.get_field(column) for column in columns]
    quote = connection.ops.quote_name
    table, names = quote(model._meta.db_table), ", ".join(quote(field.column) for field in fields)
    # Some migrations add rows, and the saved ones include those.
    cursor.execute(f"DELETE FROM {table}")
    cursor.executemany(
        f"INSERT INTO {table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})",
        [
            [
                field.get_db_prep_save(field.to_python(value), connection)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in rows
        ],
    )
