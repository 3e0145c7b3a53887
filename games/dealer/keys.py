"""A window's key names its table and its number, so one foreign key can pin down both."""

from uuid import UUID

from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat, Replace

KEY_LENGTH = 35


def window_key(table_id: UUID, window: int) -> str:
    return f"{table_id.hex}:{window}"


def window_key_of(table_column: str, window_column: str) -> Concat:
    """`window_key` in SQL. PostgreSQL writes a UUID with dashes, and SQLite without."""
    table = Replace(Cast(table_column, CharField()), Value("-"), Value(""))
    return Concat(table, Value(":"), Cast(window_column, CharField()))
