"""Whether the database, Redis and the clock are working. The answer is quick even when they hang."""

import logging
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import timedelta

import redis
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.rooms import resource_errors
from games.rooms.health import clock_is_alive, clock_lateness

PATIENCE_SECONDS = 2
TOLERATED_LATENESS = timedelta(seconds=10)
LEAST_FREE_BYTES = 2**20
OK = "ok"

logger = logging.getLogger(__name__)


class Probe:
    """Runs a check on a thread. Callers share a run in progress, so a hung service holds one thread."""

    def __init__(self, check: Callable[[], str]) -> None:
        self._check = check
        self._lock = threading.Lock()
        self._run: Future[str] | None = None

    def ask(self) -> Future[str]:
        with self._lock:
            if self._run is None or self._run.done():
                self._run = Future()
                threading.Thread(target=self._answer, args=[self._run], daemon=True).start()
            return self._run

    def _answer(self, run: Future[str]) -> None:
        try:
            try:
                verdict = self._check()
            finally:
                connection.close()
        except Exception as error:
            logger.warning("The health check %s failed: %s", self._check.__name__, error)
            verdict = "failing"
        run.set_result(verdict)


def check_database() -> str:
    if shortage := resource_errors.recent():
        return shortage
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        return resource_errors.DISK_FULL
    # SQLite answers `SELECT 1` without reading its file.
    MigrationRecorder.Migration.objects.exists()
    return OK


def check_redis() -> str:
    with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=PATIENCE_SECONDS) as client:
        client.ping()
    return OK


def check_clock() -> str:
    if not clock_is_alive():
        return "stopped"
    return "late" if clock_lateness() > TOLERATED_LATENESS else OK


PROBES = {"database": Probe(check_database), "redis": Probe(check_redis), "clock": Probe(check_clock)}


def report() -> dict[str, str]:
    runs = {name: probe.ask() for name, probe in PROBES.items() if name != "redis" or settings.REDIS_URL}
    wait(runs.values(), timeout=PATIENCE_SECONDS)
    return {name: run.result() if run.done() else "not answering" for name, run in runs.items()}
