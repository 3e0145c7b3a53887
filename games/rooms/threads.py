"""The threads on which a process makes moves and takes steps. Each keeps its database connection."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, OperationalError, close_old_connections, connections

from games.rooms import resource_errors

Result = TypeVar("Result")


@cache
def _database_threads() -> ThreadPoolExecutor:
    """Channels has only one thread for database work, so a slow query there would hold up every room."""
    return ThreadPoolExecutor(settings.DATABASE_THREADS, thread_name_prefix="database")


@cache
def _reports_thread() -> ThreadPoolExecutor:
    """Every room's step waits for this process's reports, so they must not queue behind its moves and views.

    SQLite takes one writer at a time, so there a second thread would only wait for the first.
    """
    if connections[DEFAULT_DB_ALIAS].vendor == "sqlite":
        return _database_threads()
    return ThreadPoolExecutor(1, thread_name_prefix="reports")


class _KeptConnection(threading.local):
    """Checking a connection after each move would cost as much as the move, so these threads keep theirs.

    When one thread meets a fault, all check theirs, since a restarted database has dropped them all.
    """

    checks_asked_for = 0
    checks_made = 0

    def run(self, work: Callable[[], Result]) -> Result:
        if self.checks_made != _KeptConnection.checks_asked_for:
            self.checks_made = _KeptConnection.checks_asked_for
            close_old_connections()
        connection = connections[DEFAULT_DB_ALIAS]
        held = connection.connection
        try:
            return work()
        except OperationalError as error:
            resource_errors.note(error)
            raise
        finally:
            # A transaction that fails reconnects by itself, which clears the flag.
            if connection.errors_occurred or held not in (None, connection.connection):
                recheck_connections()


_kept = _KeptConnection()


def recheck_connections() -> None:
    """Have each database thread check its connection before it next uses it."""
    _KeptConnection.checks_asked_for += 1


def on_a_database_thread(work: Callable[[], Result]) -> Future[Result]:
    return _database_threads().submit(_kept.run, work)


def on_the_reports_thread(work: Callable[[], Result]) -> Future[Result]:
    return _reports_thread().submit(_kept.run, work)


def background_loop() -> asyncio.AbstractEventLoop:
    """An event loop for a process that has none of its own, such as a Celery worker."""
    return _loop_of(os.getpid())


@cache
def _loop_of(pid: int) -> asyncio.AbstractEventLoop:
    """The key is the process id, because a thread does not survive a fork."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="background", daemon=True).start()
    return loop
