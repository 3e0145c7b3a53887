from django.db import connection


def release_connection() -> None:
    """Call this before a wait, so that waiting requests can't use up the pool that moves need."""
    if not connection.in_atomic_block:
        connection.close()
