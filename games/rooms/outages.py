"""Tells an outage, when players could not act, from a timer that was merely late."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from games.rooms.models import Pulse, Room, Stage
from games.rooms.phases import HELD_CLOCK

OUTAGE = timedelta(seconds=5)
# Stamps come each second, so a healthy site always has one this close to any deadline.
STAMP_SLACK = timedelta(seconds=2)


def stamp(source: str, now: datetime) -> None:
    Pulse.objects.bulk_create(
        [Pulse(source=source, at=now)], update_conflicts=True, update_fields=["at"], unique_fields=["source"]
    )


def last_stamp(source: str) -> datetime | None:
    return Pulse.objects.filter(source=source).values_list("at", flat=True).first()


def note_web_is_up(now: datetime) -> None:
    """Stamp the pulse. After a gap, the same transaction gives interrupted phases a new clock."""
    with transaction.atomic():
        pulse = Pulse.objects.select_for_update().filter(source=Pulse.Source.WEB).first()
        if pulse and now - pulse.at > OUTAGE:
            _restart_clocks(pulse.at, now)
        stamp(Pulse.Source.WEB, max(now, pulse.at) if pulse else now)


def _restart_clocks(since: datetime, now: datetime) -> None:
    # A deadline before the countdown's end means that everyone was ready, so nobody lost any time.
    interrupted = Room.objects.filter(stage=Stage.OPEN, due_at__gt=since, paused_at=None).filter(
        due_at__gte=F("closes_at")
    )
    for room in interrupted.select_for_update(no_key=True).order_by("code"):
        assert room.due_at and room.closes_at
        closes_at = now + (HELD_CLOCK if room.hinted else timedelta(seconds=room.clock_seconds))
        Room.objects.filter(pk=room.pk).update(
            opened_at=now,
            closes_at=closes_at,
            due_at=closes_at + (room.due_at - room.closes_at),
            version=room.version + 1,
        )


def may_have_interrupted(room: Room) -> bool:
    """True while the site has been silent since before this deadline: its return decides what happens."""
    if room.stage != Stage.OPEN or not room.due_at or not room.closes_at or room.due_at < room.closes_at:
        return False
    last = last_stamp(Pulse.Source.WEB)
    return last is not None and last < room.due_at - STAMP_SLACK
