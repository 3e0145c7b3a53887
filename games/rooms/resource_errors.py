"""Remembers that this process has just run out of disk or of database connections, for the health check."""

import errno
import time

from psycopg_pool import PoolTimeout

REMEMBERED_SECONDS = 5
DISK_FULL, NO_CONNECTIONS = "disk full", "out of connections"
# The codes for a full disk, and for a write that failed. PostgreSQL's are SQLSTATEs.
_DISK_CODES = {"53100", "58030", "SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"}

_latest: tuple[str, float] | None = None


def note(error: BaseException) -> bool:
    """Remember the error if it was a shortage, and say whether it was."""
    global _latest
    if shortage := _shortage_behind(error.__cause__ or error):
        _latest = shortage, time.monotonic()
    return shortage is not None


def _shortage_behind(cause: BaseException) -> str | None:
    if isinstance(cause, PoolTimeout):
        return NO_CONNECTIONS
    if isinstance(cause, OSError):
        return DISK_FULL if cause.errno in (errno.ENOSPC, errno.EDQUOT) else None
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None)
    return DISK_FULL if code in _DISK_CODES else None


def recent() -> str | None:
    return _latest[0] if _latest and time.monotonic() - _latest[1] < REMEMBERED_SECONDS else None


def forget() -> None:
    global _latest
    _latest = None
