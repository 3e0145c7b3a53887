from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config.backups import postgresql, sqlite
from config.settings.environment import text


class Command(BaseCommand):
    help = "Fill an empty database from a `backup` file, and put its secret key in the data folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        is_embedded = connection.vendor == "sqlite"
        if connection.introspection.table_names():
            advice = "BURNCARD_DATA to a new folder" if is_embedded else "DATABASE_URL to an empty database"
            raise CommandError(f"The database already holds data, so nothing was restored. Set {advice}.")
        key = (sqlite if is_embedded else postgresql).load(file)
        self.stdout.write(f"Restored {file}.")
        if key is None:
            self.stderr.write(f"This backup has no secret key. Copy yours to {settings.SECRET_KEY_FILE}.")
            return
        settings.SECRET_KEY_FILE.touch(mode=0o600)
        settings.SECRET_KEY_FILE.write_text(key)
        if text("SECRET_KEY") not in ("", key):
            self.stderr.write("SECRET_KEY is not the backup's key. Unset it, or everyone is logged out.")
