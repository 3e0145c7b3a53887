"""The threads on which a process makes moves and takes steps. Each keeps its database connection."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.db import close_old_connections, connection

Result = TypeVar("Result")


@cache
def _database_threads() -> ThreadPoolExecutor:
    """Channels' own single thread would let one room's lock hold up every other room."""
    return ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")


class _KeptConnection(threading.local):
    """Tidying a connection after each move would cost as much as the move, so these threads keep theirs.

    When one thread meets a fault, all check theirs, since a restarted database has dropped them all.
    """

    doubts = 0
    doubts_heeded = 0

    def run(self, work: Callable[[], Result]) -> Result:
        if self.doubts_heeded != _KeptConnection.doubts:
            self.doubts_heeded = _KeptConnection.doubts
            close_old_connections()
        held = connection.connection
        try:
            return work()
        finally:
            # A transaction that fails reconnects by itself, which clears the flag.
            if connection.errors_occurred or held not in (None, connection.connection):
                doubt_connections()


_kept = _KeptConnection()


def doubt_connections() -> None:
    """Have each database thread check its connection before it next uses it."""
    _KeptConnection.doubts += 1


def on_a_database_thread(work: Callable[[], Result]) -> Future[Result]:
    return _database_threads().submit(_kept.run, work)
