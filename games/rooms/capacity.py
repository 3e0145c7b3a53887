"""Notices that the site has more games than it can keep on time, so that those in play can be protected.

When the clock runs late, nobody can make a room and periodic jobs are put off. A game that has started can't
be sent away, so the site has to stop admitting them before players notice any delay. It then remembers how
many rooms were too many, or the crowd at the door would overfill it again at once.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import timezone
from redis import RedisError

from games.rooms import outages
from games.rooms.models import Heartbeat, Room, WebProcess
from games.rules.refusal import Refusal

# The early sign: on a busy site, steps ended this late in several of the last few seconds.
SLOW_STEP = timedelta(milliseconds=100)
SLOW_SECONDS, SECONDS_WATCHED = 3, 10
# A sweep finds about this many rooms when 700 people are playing. With fewer, a slow step has another cause.
BUSY_ROOMS = 20
# The late sign, on a site of any size: this many rooms are this overdue. One stuck room is not a full house.
LATE_ROOMS = 5
LATE_BY = timedelta(milliseconds=200)
# Once may be a class whose tables all close together. Twice within this long is a backlog.
LATE_AGAIN_WITHIN = timedelta(seconds=2.5)
FULL_FOR = timedelta(seconds=20)
# A site that ran late is limited to this share of the rooms it had then. The cause may have been a
# passing one, so the share rises each minute, and in the end the limit is forgotten.
FIRST_SHARE, RISE_EACH_MINUTE = 0.85, 0.03
LIMIT_KEPT_FOR = timedelta(minutes=10)
# Even a small machine keeps this many rooms on time, so with fewer their number was not the cause.
FEWEST_TO_LIMIT = 150
LONGEST_PUT_OFF = timedelta(minutes=5)
_TOO_MANY = "rooms:too-many"


def note_step(due_at: datetime, now: datetime) -> None:
    """Call this once the step that follows a countdown has been committed."""
    if now - due_at > SLOW_STEP:
        with suppress(RedisError):
            cache.add(_slow_key(now), True, SECONDS_WATCHED + 1)


def note_sweep(deadlines: Sequence[datetime], now: datetime) -> None:
    is_late = sum(now - due_at > LATE_BY for due_at in deadlines) >= LATE_ROOMS
    is_strained = len(deadlines) >= BUSY_ROOMS and _slow_seconds(now) >= SLOW_SECONDS
    if not (is_late or is_strained):
        return
    if WebProcess.objects.filter(at__lt=now - outages.STEADY_GAP).exists():
        return  # The rooms are waiting for a frozen or dead web process, and not for the processor.
    if is_strained or _stamped_since(Heartbeat.Source.LATE, now - LATE_AGAIN_WITHIN):
        outages.stamp(Heartbeat.Source.FULL, now)
        if (rooms := _rooms_in_play()) >= FEWEST_TO_LIMIT:
            cache.set(_TOO_MANY, (rooms, now), LIMIT_KEPT_FOR.total_seconds())
    if is_late:
        outages.stamp(Heartbeat.Source.LATE, now)


def ran_late() -> bool:
    return _stamped_since(Heartbeat.Source.FULL, timezone.now() - FULL_FOR)


def puts_off(job: str) -> bool:
    """While the clock runs late, each periodic job gets only one run in `LONGEST_PUT_OFF`."""
    return ran_late() and not cache.add(f"rooms:ran:{job}", True, LONGEST_PUT_OFF.total_seconds())


def is_full() -> bool:
    return ran_late() or _is_at_its_limit()


def refuse_if_full() -> None:
    if is_full():
        raise Refusal(
            "site_full", "The site is full just now, so it can't start another game. Try again in a minute."
        )


def _is_at_its_limit() -> bool:
    with suppress(RedisError):
        if too_many := cache.get(_TOO_MANY):
            rooms, noted_at = too_many
            share = FIRST_SHARE + RISE_EACH_MINUTE * ((timezone.now() - noted_at) / timedelta(minutes=1))
            return bool(_rooms_in_play() >= share * rooms)
    return False


def _rooms_in_play() -> int:
    return Room.objects.filter(due_at__isnull=False, paused_at=None).count()


def _slow_key(moment: datetime) -> str:
    return f"rooms:slow:{int(moment.timestamp())}"


def _slow_seconds(now: datetime) -> int:
    return len(cache.get_many([_slow_key(now - timedelta(seconds=ago)) for ago in range(SECONDS_WATCHED)]))


def _stamped_since(source: str, moment: datetime) -> bool:
    return Heartbeat.objects.filter(source=source, at__gt=moment).exists()
