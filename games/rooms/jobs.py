"""Runs the functions in `PERIODIC_JOBS`, each on a thread of its own, so that none can hold up the clock."""

import logging
import threading
from collections import defaultdict
from time import sleep

from django.db import close_old_connections, connections
from django.utils.module_loading import import_string

from games.rooms import capacity
from games.rooms.threads import on_a_database_thread

logger = logging.getLogger(__name__)

# While the site is full a job waits, looking again this often, but for five minutes at most.
WAIT_SECONDS, MOST_WAITS = 5, 60
# A thread waits this long for its job's next run. Some jobs run each second, and a new connection to
# PostgreSQL costs more than most of their runs.
LINGER_SECONDS = 3

_threads: dict[str, threading.Thread] = {}
_is_wanted: defaultdict[str, threading.Event] = defaultdict(threading.Event)


def start(path: str) -> None:
    """Start the job and return at once. Does nothing while this process's last run of it goes on."""
    _is_wanted[path].set()
    if path not in _threads or not _threads[path].is_alive():
        _threads[path] = threading.Thread(target=_keep_running, args=[path], name=path, daemon=True)
        _threads[path].start()


def _keep_running(path: str) -> None:
    while _is_wanted[path].wait(LINGER_SECONDS):
        _run(path)
        _is_wanted[path].clear()
    connections.close_all()


def _run(path: str) -> None:
    try:
        close_old_connections()
        _wait_while_full()
        import_string(path)()
    except Exception:
        logger.exception("The job %s failed, and will be tried again", path)
    finally:
        close_old_connections()  # A Celery worker keeps the connection, and a web server's pool gets it back.


def _wait_while_full() -> None:
    for _ in range(MOST_WAITS):
        # On a kept connection, since opening one for each look would add to the load.
        if not on_a_database_thread(capacity.is_full).result():
            return
        connections.close_all()  # The pool needs this connection more than a job that is waiting does.
        sleep(WAIT_SECONDS)
