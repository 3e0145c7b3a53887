from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from games.rooms.clock import SWEPT_LATELY, due_by


def clock_lateness() -> timedelta:
    """How overdue the most overdue room is."""
    now = timezone.now()
    due_at = due_by(now).values_list("due_at", flat=True).first()
    return now - due_at if due_at else timedelta()


def clock_is_alive() -> bool:
    return bool(cache.get(SWEPT_LATELY))
