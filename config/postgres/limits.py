"""Time limits on PostgreSQL for web servers and workers. Migrations and other commands run without them."""

from django.conf import settings

LIMITS = {
    "lock_timeout": "10s",
    "statement_timeout": "30s",
    # This is what frees the locks of a process that froze in the middle of a transaction.
    "idle_in_transaction_session_timeout": "5s",
}


def enforce() -> None:
    """Apply the limits to each connection that this process takes from now on."""
    settings.DATABASES["default"]["TIME_LIMITS"] = LIMITS
