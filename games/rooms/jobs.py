"""Runs the functions in `PERIODIC_JOBS`, each on a thread of its own, so that none can hold up the clock."""

import logging
import threading

from django.db import connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

_threads: dict[str, threading.Thread] = {}


def start(path: str) -> None:
    """Start the job and return at once. Does nothing while this process's last run of it goes on."""
    if path not in _threads or not _threads[path].is_alive():
        _threads[path] = threading.Thread(target=_run, args=[path], name=path, daemon=True)
        _threads[path].start()


def _run(path: str) -> None:
    try:
        import_string(path)()
    except Exception:
        logger.exception("The job %s failed, and will be tried again", path)
    finally:
        connections.close_all()
