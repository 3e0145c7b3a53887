from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config.backups import postgresql, sqlite


class Command(BaseCommand):
    help = "Save the database and the secret key in a new file, for `restore`. Safe while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not connection.introspection.table_names():
            raise CommandError(f"{connection.settings_dict['NAME']} is empty. Is BURNCARD_DATA right?")
        try:
            # It holds password hashes and the decks of games in play.
            file.touch(mode=0o600, exist_ok=False)
            try:
                (sqlite if connection.vendor == "sqlite" else postgresql).save(file, settings.SECRET_KEY)
            except BaseException:
                # Half a backup must not be taken for a whole one.
                file.unlink()
                raise
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from error
        if options["verbosity"]:
            self.stdout.write(f"Saved {file}.")
