"""A game that has started can't be sent away, so a site that has enough of them admits no new rooms.

It is full while `MOST_ROOMS` rooms are in active play, and it nears that limit gradually. It is also full for
a short time after its clock has run late, in case the limit is too high for its machine.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import Count, Q
from django.utils import timezone

from games.rooms.deadlines import in_active_play
from games.rules.refusal import Refusal

# The clock is late when this many rooms are this overdue. One stuck room is not a full house.
LATE_ROOMS, LATE_BY = 5, timedelta(seconds=1)
FULL_FOR = timedelta(seconds=20)
# Seating a room costs as much as a minute and a half of its play. So beyond enough rooms for a large class,
# those made in the last moment may take only a small share of the places left, but always a few.
FOR_A_CLASS, NEW_FOR, SHARE_OF_PLACES, FEWEST_NEW = 200, timedelta(seconds=2), 1 / 75, 5
_RAN_LATE = "rooms:ran-late"


def note_sweep(deadlines: Sequence[datetime], now: datetime) -> None:
    if sum(now - due_at > LATE_BY for due_at in deadlines) >= LATE_ROOMS:
        cache.set(_RAN_LATE, True, FULL_FOR.total_seconds())


def is_full() -> bool:
    now = timezone.now()
    rooms = in_active_play(now).aggregate(
        all=Count("*"), new=Count("pk", filter=Q(created_at__gt=now - NEW_FOR))
    )
    left = settings.MOST_ROOMS - rooms["all"]
    is_rush = rooms["all"] >= FOR_A_CLASS and rooms["new"] >= max(left * SHARE_OF_PLACES, FEWEST_NEW)
    return bool(left <= 0 or is_rush or cache.get(_RAN_LATE))


def is_busy() -> bool:
    """Half full, or more."""
    return bool(2 * in_active_play(timezone.now()).count() >= settings.MOST_ROOMS)


def refuse_if_full() -> None:
    if is_full():
        raise Refusal(
            "site_full", "The site is full just now, so it can't start another game. Try again in a minute."
        )
