"""Stores each web process's reports. If the site was down during a street or window, its clock restarts."""

import json
import uuid
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import F, QuerySet
from django.utils import timezone

from games.rooms import deadlines, sql
from games.rooms.locking import RoomBusy, locked, without_waiting
from games.rooms.models import Room, Seat, Stage, WebProcess
from games.rooms.modes import anytime_keys, mode_of
from games.rooms.phases import HELD_CLOCK, move_clock

PROCESS_ID = uuid.uuid4().hex
OUTAGE = timedelta(seconds=5)
# How long an anytime street stays open after an outage that covered its deadline.
ANYTIME_GRACE = timedelta(hours=1)
# Reports come each second, so a longer gap than this means that something held one up.
STEADY_GAP = timedelta(seconds=1.5)

_NOTE_PROGRESS = (
    "UPDATE rooms_webprocess SET heard_through = %s, pending = %s WHERE id = %s AND heard_through < %s"
)
# A short report need not wait for the disk. If a crash loses it, steps just wait for the next report.
_WITHOUT_FLUSH = {"postgresql": " AND set_config('synchronous_commit', 'off', true) = 'off'"}


@dataclass(frozen=True, slots=True)
class Report:
    """What a web process says of itself. `WebProcess` explains the first four fields."""

    heard_through: datetime
    pending: Mapping[str, datetime] = field(default_factory=dict)
    players: Mapping[str, Collection[int]] = field(default_factory=dict)
    closed_pages: Mapping[str, Mapping[str, datetime]] = field(default_factory=dict)
    # Set if the process has just been frozen, and so could not read its sockets.
    frozen_since: datetime | None = None
    # Set if the process has had nothing to report for a while: when it last saw that there was nothing.
    idle_until: datetime | None = None

    def covers(self, code: str, deadline: datetime) -> bool:
        """Whether the process has dealt with every move for this room that arrived before its deadline."""
        return deadline <= self.pending.get(code, self.heard_through)


def note_progress(report: Report, process_id: str = PROCESS_ID) -> None:
    """A short report, for just after a deadline."""
    heard_through = connection.ops.adapt_datetimefield_value(report.heard_through)
    statement = _NOTE_PROGRESS + _WITHOUT_FLUSH.get(connection.vendor, "")
    sql.run(statement, [heard_through, json.dumps(_as_json(report.pending)), process_id, heard_through])


def note_web_is_up(now: datetime, report: Report | None = None, process_id: str = PROCESS_ID) -> None:
    """The full report, made each second. Clocks restart first, since the report lets phases close.

    Each process writes a row of its own, with one statement, so a frozen process holds up no other.
    """
    report = report or Report(heard_through=now)
    others = {process.pk: process for process in deadlines.latest_reports()}
    if report.idle_until and (own := others.get(process_id)):
        own.at = own.steady_since = report.idle_until
    last_up = max([process.at for process in others.values()], default=now)
    last_up = max(last_up, report.idle_until or last_up)
    earlier = others.pop(process_id, None)
    is_steady = earlier is not None and now - earlier.at <= STEADY_GAP
    if now - last_up > OUTAGE:
        _restart_clocks(_interrupted(last_up, now))
        WebProcess.objects.filter(at__lte=last_up).exclude(pk=process_id).delete()
        others, now = {}, max(now, timezone.now())
    elif earlier and (since := earlier.at if now - earlier.at > OUTAGE else report.frozen_since):
        _restart_clocks(_interrupted(since, now).filter(pk__in={*earlier.players, *report.players}))
    mine = WebProcess(
        id=process_id,
        at=now,
        steady_since=earlier.steady_since if earlier and is_steady else now,
        heard_through=report.heard_through,
        pending=_as_json(report.pending),
        players={code: list(ids) for code, ids in report.players.items()},
        closed_pages={code: _as_json(times) for code, times in report.closed_pages.items()},
    )
    mine.save()
    silent = [process for process in others.values() if deadlines.is_silent(process, [mine])]
    alive = [mine, *(process for process in others.values() if process not in silent)]
    for process in silent:
        with suppress(RoomBusy), without_waiting():  # The next report tries again.
            _release_rooms(process, alive, now)


def _as_json(times: Mapping[str, datetime]) -> dict[str, str]:
    return {key: time.isoformat() for key, time in times.items()}


def _release_rooms(silent: WebProcess, alive: list[WebProcess], now: datetime) -> None:
    """A silent process's room carries on once its players are back through another, or the wait is over."""
    missing: dict[str, list[int]] = {}
    if now - silent.at < deadlines.LONGEST_WAIT:
        seats = Seat.objects.filter(room__in=silent.players, seated=True).exclude(room__stage=Stage.ENDED)
        for code, player_id in seats.values_list("room_id", "player_id"):
            is_back = any(player_id in process.players.get(code, ()) for process in alive)
            if player_id in silent.players[code] and not is_back:
                missing.setdefault(code, []).append(player_id)
    released = {*silent.players, *silent.pending} - set(missing)
    _restart_clocks(_interrupted(silent.heard_through, now).filter(pk__in=released))
    still_silent = WebProcess.objects.filter(pk=silent.pk, at=silent.at)
    if now - silent.at < deadlines.LONGEST_WAIT:
        still_silent.update(players=missing, pending={})
    else:
        still_silent.delete()


def _interrupted(since: datetime, now: datetime) -> QuerySet[Room]:
    """The streets and windows that were open in an outage, or whose deadline fell in a shorter gap."""
    rooms = Room.objects.filter(stage=Stage.OPEN, due_at__gt=since, paused_at=None)
    # A deadline before the countdown's end means that everyone was ready, so nobody lost any time.
    rooms = rooms.filter(due_at__gte=F("closes_at"))
    # Nor did anyone whose deadline is hours or days away.
    rooms = rooms.filter(due_at__lte=now + HELD_CLOCK + deadlines.NEAR)
    rooms = rooms.exclude(mode__in=anytime_keys(), due_at__gt=now)
    return rooms if now - since > OUTAGE else rooms.filter(due_at__lte=now)


def _restart_clocks(rooms: QuerySet[Room]) -> None:
    for code, phase in rooms.values_list("code", "phase"):
        with locked(code) as room:
            if room.phase == phase and room.due_at and room.closes_at and not room.paused_at:
                room.opened_at = timezone.now()
                clock = HELD_CLOCK if room.hinted else timedelta(seconds=room.clock_seconds)
                clock = ANYTIME_GRACE if mode_of(room).is_anytime else clock
                move_clock(room, room.opened_at + clock - room.closes_at)
