import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection


class Command(BaseCommand):
    help = "Copy the embedded database to a new file. Safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This copies the embedded database. Back up PostgreSQL with pg_dump.")
        if not connection.introspection.table_names():
            raise CommandError(f"{connection.settings_dict['NAME']} is empty. Is BURNCARD_DATA right?")
        try:
            # It holds password hashes and the decks of games in play.
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from error
        try:
            with closing(sqlite3.connect(file)) as copy:
                connection.connection.backup(copy)
        except sqlite3.Error as error:
            file.unlink()
            raise CommandError(f"Can't write {file}: {error}.") from error
        self.stdout.write(f"Saved {file}.")
