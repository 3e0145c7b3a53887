"""A PostgreSQL backup is a tar file that holds a dump and the secret key."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from psycopg.conninfo import conninfo_to_dict, make_conninfo

DUMP, KEY = "database.dump", "secret_key"


def save(file: Path, secret_key: str) -> None:
    with TemporaryDirectory() as folder:
        _run("pg_dump", "--format=custom", f"--file={Path(folder, DUMP)}")
        Path(folder, KEY).write_text(secret_key)
        with tarfile.open(file, "w") as backup:
            for name in DUMP, KEY:
                backup.add(Path(folder, name), name)


def load(file: Path) -> str:
    """Fill the database, and return the key."""
    with TemporaryDirectory() as folder:
        try:
            with tarfile.open(file) as backup:
                for name in DUMP, KEY:
                    _copy_out(backup, name, Path(folder, name))
        except (tarfile.TarError, KeyError) as error:
            raise CommandError(f"{file} is not a backup of a site on PostgreSQL.") from error
        _run("pg_restore", "--no-owner", "--single-transaction", str(Path(folder, DUMP)))
        return Path(folder, KEY).read_text()


def _copy_out(backup: tarfile.TarFile, name: str, path: Path) -> None:
    """Unpacking could follow a link out of the folder, and Debian 12's Python has no filter to stop that."""
    if (saved := backup.extractfile(name)) is None:
        raise KeyError(name)
    with saved, path.open("wb") as copy:
        shutil.copyfileobj(saved, copy)


def _run(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise CommandError(f"{program} is not installed. On Debian, run `apt install postgresql-client`.")
    address = {name: str(value) for name, value in conninfo_to_dict(settings.DATABASE_URL).items()}
    # Anyone on the machine can read a command's arguments, so the password goes in the environment.
    password = {"PGPASSWORD": address.pop("password")} if "password" in address else {}
    command = [program, "--no-password", f"--dbname={make_conninfo('', **address)}", *arguments]
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"{program} failed: {done.stderr.strip()}")
