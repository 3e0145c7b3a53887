"""Loads the rows that a release wrote, and finds things in them by name."""

import json
from datetime import datetime
from pathlib import Path

from django.apps import apps as todays_apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor


class SavedSite:
    """The script `write_<commit>.py` says what is in it."""

    def __init__(self, commit):
        self.commit = commit
        self.DATA = json.loads(Path(__file__).with_name(f"release-{commit}.json").read_text())
        self.SAVED_AT = datetime.fromisoformat(self.DATA["saved_at"])

    def player(self, name):
        return self._find("accounts.Player", pk=self.DATA["players"][name])

    def room(self, name):
        return self._find("rooms.Room", pk=self.DATA["rooms"][name])

    def group(self, name):
        return self._find("groups.Group", code=self.DATA["groups"][name])

    def course(self):
        return self._find("courses.Course", key=self.DATA["course"])

    def student(self, name):
        return self._find("courses.Student", pk=self.DATA["students"][name])

    def competition(self, name):
        return self._find("arena.Competition", key=self.DATA["competitions"][name])

    def rows(self, label):
        """A model's rows as the release stored them, as dicts. For example, `rows("auction.Lot")`."""
        table = self.DATA["tables"][label]
        return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]

    def load(self):
        """Give the empty default database the release's tables and rows."""
        apps = MigrationExecutor(connection).migrate([tuple(node) for node in self.DATA["migrations"]]).apps
        tables = self.DATA["tables"]
        models = [each for each in apps.get_models(include_auto_created=True) if each._meta.label in tables]
        assert len(models) == len(tables)
        with transaction.atomic(), connection.cursor() as cursor:
            for model in models:
                _fill(cursor, model, **tables[model._meta.label])
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)

    def _find(self, label, **lookup):
        return todays_apps.get_model(label).objects.get(**lookup)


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
