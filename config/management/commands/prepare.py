import filecmp
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock

from config.backups.before_upgrade import back_up_if_migrations_are_pending
from games.markets.samples import load_samples


class Command(BaseCommand):
    help = "Migrate the database, load the sample markets and build the static files. Safe to repeat."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DATABASE_URL:
            # The data folder may be one that others can read, and this file holds every deck.
            settings.EMBEDDED_DATABASE.touch(mode=0o600)
        try:
            connection.ensure_connection()
        except OperationalError as error:
            where = "the database at DATABASE_URL" if settings.DATABASE_URL else settings.DATA_DIR
            raise CommandError(f"Can't open {where}: {error}") from error
        with FileLock(settings.DATA_DIR / "prepare.lock"):
            if connection.vendor == "postgresql":
                settings.USES_POSTGRESQL_FILE.touch()
            elif backup := back_up_if_migrations_are_pending():
                self.stdout.write(f"Saved the database in {backup} before upgrading it.")
            call_command("migrate", interactive=False, verbosity=max(options["verbosity"] - 1, 0))
            load_samples()
        build_static_files()


def build_static_files() -> None:
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        remove_outdated_static_files()
        call_command("collectstatic", interactive=False, verbosity=0)


def remove_outdated_static_files() -> None:
    """`collectstatic` compares dates, so after going back a version it would keep the newer files.

    Its own `--clear` would also take files from under a server that is running.
    """
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            collected = settings.STATIC_ROOT / name
            if collected.exists() and not filecmp.cmp(collected, storage.path(name), shallow=False):
                collected.unlink()
                collected.with_name(f"{collected.name}.gz").unlink(missing_ok=True)
