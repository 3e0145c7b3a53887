"""A throwaway PostgreSQL server."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Self

import psycopg

from config.stack.process import HOST, POLL_SECONDS, STOP_SECONDS, Process, StackError, free_port

HOW_TO_INSTALL = "PostgreSQL is not installed: `apt install postgresql`, or `brew install postgresql`."
USER = "burncard"
MAX_CONNECTIONS = 200


def programs() -> Path | None:
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((found.parent for found in debian), key=lambda bin_: float(bin_.parent.name), default=None)


class Postgres(Process):
    """Keeps its data under `folder`. Without `durable` it skips fsync, which only a power cut can tell."""

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        if (bin_ := programs()) is None:
            raise StackError(HOW_TO_INSTALL)
        home, port, password = folder / "postgres", free_port(), secrets.token_hex(16)
        home.mkdir(mode=0o700)
        (home / "password").write_text(password)
        options = {"cwd": home, **_unprivileged(home)}
        initdb = [f"{bin_}/initdb", "--pgdata=data", f"--username={USER}", "--pwfile=password"]
        initdb += ["--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"]
        made = subprocess.run(initdb, capture_output=True, text=True, **options)
        if made.returncode:
            raise StackError(f"initdb failed:\n{made.stderr}")
        settings = {
            "listen_addresses": HOST,
            "port": port,
            "unix_socket_directories": "",
            "max_connections": MAX_CONNECTIONS,
            "fsync": "on" if durable else "off",
            # It would find a test's tables empty, and the planner would then scan them however they grew.
            "autovacuum": "on" if durable else "off",
        }
        super().__init__(
            "postgres",
            [bin_ / "postgres", "-D", "data", *(f"--{name}={value}" for name, value in settings.items())],
            log=folder / "postgres.log",
            is_ready=self._answers,
            url=f"postgres://{USER}:{password}@{HOST}:{port}/postgres",
            stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave.
            popen_options=options,
        )

    def start(self) -> Self:
        # After `kill -9` the old server's backends take a moment to notice, and block a new one until then.
        deadline = time.monotonic() + STOP_SECONDS
        while True:
            try:
                return super().start()
            except StackError as error:
                if "pre-existing shared memory" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(POLL_SECONDS)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True


def _unprivileged(home: Path) -> dict[str, Any]:
    """PostgreSQL refuses to run as root, so root hands the folder and the process to `nobody`."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    home.parent.chmod(0o711)
    for path in (home, *home.iterdir()):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
