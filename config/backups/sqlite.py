"""The embedded database's backup is a copy of it, with the secret key in one more table."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection


def save(file: Path, secret_key: str) -> None:
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(file, isolation_level=None)) as copy:
            connection.connection.backup(copy)
            copy.execute("DROP TABLE IF EXISTS backup_secret_key")
            copy.execute("CREATE TABLE backup_secret_key AS SELECT ? AS key", [secret_key])
    except sqlite3.Error as error:
        raise CommandError(f"Can't write {file}: {error}.") from error


def load(file: Path) -> str | None:
    """Fill the database, and return the key. A backup made by an older release has none."""
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as copy:
            copy.execute("SELECT 1 FROM django_migrations")
            copy.backup(connection.connection)
    except sqlite3.Error as error:
        raise CommandError(f"{file} is not a backup of an embedded site ({error}).") from error
    Path(connection.settings_dict["NAME"]).chmod(0o600)
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS backup_secret_key (key)")
        keys = [key for [key] in cursor.execute("SELECT key FROM backup_secret_key").fetchall()]
        cursor.execute("DROP TABLE backup_secret_key")
    return keys[0] if keys else None
