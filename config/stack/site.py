"""The site's own processes and their servers, as one thing that cleans up after itself."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import config
from config.stack.postgres import Postgres
from config.stack.process import HOST, Process, StackError, free_port, unwind_on_signals
from config.stack.redis import Redis

BURNCARD = ("-m", "config")
CELERY = ("-m", "celery", "--app=config.celery", "--quiet")
WORKER_PROCESSES = 3
# The caller's own services and proxy must not leak into a throwaway stack.
NOT_INHERITED = ("BURNCARD_", "CELERY_", "DATABASE_URL", "REDIS_URL", "ALLOWED_HOSTS", "DJANGO_SETTINGS")


class Stack:
    """Makes processes that share a temporary folder and an environment; `start` runs them.

        with Stack() as stack:
            postgres, redis = stack.postgres(), stack.redis()
            web, worker, beat = stack.web(), stack.worker(), stack.beat()
            stack.start()
            worker.kill()
            worker.start()

    With no `postgres()` and `redis()`, `web()` is the embedded server.
    """

    def __init__(self, env: Mapping[str, str] | None = None) -> None:
        unwind_on_signals()
        self._cleanup = ExitStack()
        self.folder = Path(tempfile.mkdtemp(prefix="burncard-stack-"))
        self._cleanup.callback(shutil.rmtree, self.folder, ignore_errors=True)
        # The command that runs Python for the site's own processes.
        self.python: tuple[str, ...] = (sys.executable,)
        self.servers: list[Process] = []
        self.processes: list[Process] = []
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        self.env |= {
            "BURNCARD_DATA": str(self.folder / "data"),
            "PYTHONPATH": str(Path(config.__file__).parent.parent),
            "PYTHONUNBUFFERED": "1",
            **(env or {}),
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop everything, newest first, and delete the folder."""
        self._cleanup.close()

    def postgres(self, *, durable: bool = True) -> Postgres:
        server = Postgres(self.folder, durable=durable)
        self._add_server(server, "DATABASE_URL")
        return server

    def redis(self) -> Redis:
        server = Redis(self.folder)
        self._add_server(server, "REDIS_URL")
        return server

    def web(self, *options: str, port: int | None = None) -> Process:
        port = port or free_port()
        command = [*self.python, *BURNCARD, "serve", "--no-prepare", f"--port={port}", *options]
        process = self.add("web", command, ready_line="Burncard is running")
        process.url = f"http://{HOST}:{port}"
        return process

    def worker(self) -> Process:
        command = [*self.python, *CELERY, "worker", f"--concurrency={WORKER_PROCESSES}"]
        command += [f"--hostname=worker{len(self.processes)}", "--without-gossip", "--without-mingle"]
        return self.add("worker", [*command, "--without-heartbeat"], ready_line="The worker is ready")

    def beat(self) -> Process:
        return self.add("beat", [*self.python, *CELERY, "beat"], ready_line="Beat is ready")

    def add(self, name: str, command: list[str], *, ready_line: str) -> Process:
        """Any other process, which counts as ready once it prints `ready_line`."""
        process: Process = Process(
            name,
            command,
            log=self.folder / f"{name}-{len(self.processes)}.log",
            is_ready=lambda: ready_line in process.output(),
            env=self.env,
        )
        self.processes.append(process)
        # They are built to be killed, and a worker takes seconds to stop politely.
        self._cleanup.callback(process.kill)
        return process

    def start(self, *, prepare: bool = True) -> None:
        """Start whatever is not running. `prepare` migrates and loads the samples first."""
        for server in self.servers:
            server.start()
        if prepare:
            self.manage("prepare")
        for process in self.processes:
            process.launch()
        for process in self.processes:
            process.start()

    def manage(self, *arguments: str) -> str:
        """Run a `burncard` command against this stack, and return what it printed."""
        command = [*self.python, *BURNCARD, *arguments]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True)
        if done.returncode:
            raise StackError(f"`burncard {arguments[0]}` failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def _add_server(self, server: Process, variable: str) -> None:
        self.env[variable] = server.url
        self.servers.append(server)
        self._cleanup.callback(server.stop)
