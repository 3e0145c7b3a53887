"""Runs the functions in `PERIODIC_JOBS`, each on a thread of its own, so that none can hold up the clock."""

import logging
import threading
from datetime import datetime, timedelta

from django.db import close_old_connections, connections
from django.utils import timezone
from django.utils.module_loading import import_string

from games.rooms import capacity

logger = logging.getLogger(__name__)

# While the clock runs late a job skips its runs, but for this long at most.
LONGEST_PUT_OFF = timedelta(minutes=5)
# A worker keeps a job's connection this long for its next run. Opening one to PostgreSQL costs more than
# most runs do, and delays the steps.
IDLE_SECONDS = 300


class _Job:
    def __init__(self, path: str) -> None:
        self.path = path
        self.is_wanted = threading.Event()
        self._put_off_since: datetime | None = None
        threading.Thread(target=self._keep_running, name=path, daemon=True).start()

    def _keep_running(self) -> None:
        while True:
            if self.is_wanted.wait(IDLE_SECONDS):
                self._run()
                self.is_wanted.clear()
            else:
                connections.close_all()

    def _run(self) -> None:
        try:
            close_old_connections()
            if not self._is_put_off():
                import_string(self.path)()
        except Exception:
            logger.exception("The job %s failed, and will be tried again", self.path)
        finally:
            # A Celery worker keeps the connection, and a web server's pool gets it back.
            close_old_connections()

    def _is_put_off(self) -> bool:
        now = timezone.now()
        since = self._put_off_since or now
        self._put_off_since = since if capacity.ran_late() and now - since < LONGEST_PUT_OFF else None
        return self._put_off_since is not None


_jobs: dict[str, _Job] = {}


def start(path: str) -> None:
    """Start the job and return at once. Does nothing while this process's last run of it goes on."""
    if path not in _jobs:
        _jobs[path] = _Job(path)
    _jobs[path].is_wanted.set()
