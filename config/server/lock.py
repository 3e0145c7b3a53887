from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout


@contextmanager
def only_server() -> Iterator[None]:
    """Without Redis, pushes stay inside one process, so players on a second would miss them."""
    lock = FileLock(settings.DATA_DIR / "serve.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"A server is already using {settings.DATA_DIR}. Stop it, or set BURNCARD_DATA to another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
