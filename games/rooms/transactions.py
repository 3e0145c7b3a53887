"""Avoids needless rollbacks, because psycopg forgets a connection's prepared statements at each one.

PostgreSQL must then plan them all again, so one player's refused moves would slow everyone else's.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

Errors = type[Exception] | tuple[type[Exception], ...]


@contextmanager
def atomic_sparing_rollbacks(expected: Errors, *, durable: bool) -> Iterator[None]:
    """As `transaction.atomic`, but an `expected` error after nothing but reads is raised after a commit."""
    has_only_read, spared = True, None

    def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        nonlocal has_only_read
        has_only_read &= sql.lstrip().startswith("SELECT")
        return execute(sql, *rest)

    with transaction.atomic(durable=durable), connection.execute_wrapper(watch):
        try:
            yield
        except expected as error:
            if not has_only_read:
                raise
            spared = error
    if spared:
        raise spared
