"""Runs the functions in `PERIODIC_JOBS`, each on a thread of its own, so that none can hold up the clock."""

import logging
import threading
from time import sleep

from django.db import connections
from django.utils.module_loading import import_string

from games.rooms import capacity

logger = logging.getLogger(__name__)

# While the site is full a job waits, looking again this often, but for five minutes at most.
WAIT_SECONDS, MOST_WAITS = 5, 60

_threads: dict[str, threading.Thread] = {}


def start(path: str) -> None:
    """Start the job and return at once. Does nothing while this process's last run of it goes on."""
    if path not in _threads or not _threads[path].is_alive():
        _threads[path] = threading.Thread(target=_run, args=[path], name=path, daemon=True)
        _threads[path].start()


def _run(path: str) -> None:
    try:
        _wait_while_full()
        import_string(path)()
    except Exception:
        logger.exception("The job %s failed, and will be tried again", path)
    finally:
        connections.close_all()


def _wait_while_full() -> None:
    for _ in range(MOST_WAITS):
        if not capacity.is_full():
            return
        connections.close_all()  # The pool needs this connection more than a job that is waiting does.
        sleep(WAIT_SECONDS)
