from datetime import timedelta

from django.utils import timezone

from games.rooms import outages
from games.rooms.clock import due_by
from games.rooms.models import Heartbeat

SILENCE_ALLOWED = timedelta(seconds=10)


def clock_lateness() -> timedelta:
    """How overdue the most overdue room is."""
    now = timezone.now()
    due_at = due_by(now).values_list("due_at", flat=True).first()
    return now - due_at if due_at else timedelta()


def clock_is_alive() -> bool:
    swept_at = outages.last_stamp(Heartbeat.Source.CLOCK)
    return swept_at is not None and timezone.now() - swept_at < SILENCE_ALLOWED
