"""Notices that the site has more games than it can keep on time, so that those in play can be protected.

While it is full, nobody can make a room and periodic jobs are put off.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from games.rooms import outages
from games.rooms.models import Pulse, WebProcess
from games.rules.refusal import Refusal

# A sweep finds the clock late if this many rooms are this overdue. One stuck room is not a full house.
LATE_ROOMS = 5
LATE_BY = timedelta(milliseconds=200)
# Once may be a class whose tables all close together. Twice within this long is a backlog.
LATE_AGAIN_WITHIN = timedelta(seconds=2.5)
FULL_FOR = timedelta(seconds=20)


def note_sweep(deadlines: Iterable[datetime], now: datetime) -> None:
    if sum(now - due_at > LATE_BY for due_at in deadlines) < LATE_ROOMS:
        return
    if WebProcess.objects.filter(at__lt=now - outages.STEADY_GAP).exists():
        return  # The rooms are waiting for a frozen or dead web process, and not for the processor.
    if _stamped_since(Pulse.Source.LATE, now - LATE_AGAIN_WITHIN):
        outages.stamp(Pulse.Source.FULL, now)
    outages.stamp(Pulse.Source.LATE, now)


def is_full() -> bool:
    return _stamped_since(Pulse.Source.FULL, timezone.now() - FULL_FOR)


def refuse_if_full() -> None:
    if is_full():
        raise Refusal(
            "site_full", "The site is full just now, so it can't start another game. Try again in a minute."
        )


def _stamped_since(source: str, moment: datetime) -> bool:
    return Pulse.objects.filter(source=source, at__gt=moment).exists()
