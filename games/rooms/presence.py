"""Who is here, away or gone, as "Here and away" in the rules defines them.

Each web process already reports every second who is connected to it (see `outages`), and a `PresenceMonitor`
reads those reports. So a heartbeat costs no write: a seat's row changes when its person comes or goes.

A seat is looked for only once a page is expected for it, which the web pages and the browser's socket see to.
Agents, bots, and people whom a program plays through `actions.act`, are therefore never gone.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Q, QuerySet
from django.db.models.fields.json import KeyTransform
from django.utils import timezone

from games.rooms import outages, phases, sql
from games.rooms.game import game_named
from games.rooms.locking import locked
from games.rooms.models import Room, Seat, Stage, WebProcess
from games.rooms.modes import anytime_keys, mode_of
from games.rooms.seating import unseat

GONE_AFTER = timedelta(seconds=15)
# A person is dealt in only if they had a page open this lately.
HAD_PAGE_WITHIN = timedelta(seconds=3)
PUBLIC_SEAT_KEPT = timedelta(minutes=2)
# How long a page that has been asked for may take to connect.
TIME_TO_CONNECT = GONE_AFTER
# After a restart or an outage, everyone has this long to reconnect.
TIME_TO_RECONNECT = GONE_AFTER
# A page that one report lists may stay open until just before the next.
REPORT_INTERVAL = timedelta(seconds=1)
# The room option that `wait_for_page` sets.
PAGE_STARTS_GAME = "page_starts_game"

_EXPECT = """
    WITH expected (room, player) AS (VALUES {{rows}})
    UPDATE rooms_seat SET expected_until = %s, page_opened_at = coalesce(%s, page_opened_at)
    FROM expected
        JOIN rooms_room room ON room.code = expected.room
        JOIN accounts_player player ON player.id = expected.player
    WHERE room_id = room.code AND player_id = player.id AND seated AND gone_at IS NULL
        AND player.kind = 'person' AND room.stage <> 'ended' AND (room.mode {among}) IS NOT TRUE
"""
_NOTE_SHOWN = """
    WITH shown (room, player, phase) AS (VALUES {rows})
    UPDATE rooms_seat SET shown_phase = phase
    FROM shown WHERE room_id = shown.room AND player_id = shown.player AND shown_phase < phase
"""


def expect_pages(seats: Collection[tuple[str, int]], within: timedelta | None = None) -> None:
    """From now on these people are gone if they have no page open. Each is a room's code and a player's id.

    They have `within` to open one. Without it, their pages are opening now.
    """
    now, as_stored = timezone.now(), connection.ops.adapt_datetimefield_value
    among, anytime = sql.among(anytime_keys())
    times = as_stored(now + (within or TIME_TO_CONNECT)), None if within else as_stored(now)
    sql.run_with_rows(_EXPECT.format(among=among), list(seats), *times, *anytime)


def with_pages(room: Room, now: datetime, seated: list[Seat] | None = None) -> list[Seat]:
    """The seats that are here, less those whose people have had no page open for `HAD_PAGE_WITHIN`.

    A caller that has read `room.seated()` already can pass it.
    """
    seats = [seat for seat in seated or room.seated() if seat.gone_at is None]
    since = now - HAD_PAGE_WITHIN
    unsure = {
        seat.player_id for seat in seats if seat.expected_until and (seat.page_opened_at or since) <= since
    }
    missing = _without_pages(room.code, unsure, since) if unsure else set()
    return [seat for seat in seats if seat.player_id not in missing]


def _without_pages(code: str, player_ids: set[int], since: datetime) -> set[int]:
    """Until a web process has reported, nobody is known to be missing."""
    if not (reports := _reports_of(code)):
        return set()
    # Reports are compared with each other, since a stalled database holds them all up.
    too_old = max(at for at, _, _ in reports) - HAD_PAGE_WITHIN
    had_pages: set[int] = set()
    for at, connected, closed in reports:
        if at > too_old:
            had_pages.update(connected or ())
            had_pages.update(
                int(pk) for pk, time in (closed or {}).items() if datetime.fromisoformat(time) >= since
            )
    return player_ids - had_pages


def _reports_of(code: str) -> list[tuple[datetime, list[int] | None, dict[str, str] | None]]:
    """Each web process's report: when it was made, who had this room open, and whose page had just closed."""
    reports = WebProcess.objects.all()
    # Django would take a key that is all digits for an index into a list.
    if code.isdigit():
        return [(each.at, each.players.get(code), each.closed_pages.get(code)) for each in reports]
    return list(reports.values_list("at", KeyTransform(code, "players"), KeyTransform(code, "closed_pages")))


def round_shown(code: str, player_ids: Collection[int], phase: int) -> None:
    """These players' pages have been sent the round that is in play in this phase."""
    with locked(code):
        sql.run_with_rows(_NOTE_SHOWN, [(code, player_id, phase) for player_id in player_ids])


def wait_for_page(code: str) -> None:
    """Tell a solo game that has yet to start that its player's page is loading, and will start it."""
    with locked(code) as room:
        if room.stage == Stage.WAITING and mode_of(room).is_solo:
            now = timezone.now()
            room.options = {**room.options, PAGE_STARTS_GAME: True}
            phases.wait(room, now)
            game_named(room.game).seats_changed(room, now)


def page_opened(code: str, player_id: int) -> None:
    """Takes the room's lock only for a seat that is away, so that a crowd connecting delays no move."""
    seats = Seat.objects.filter(room=code, player=player_id, seated=True)
    # This comes first, so that `note_gone` has either finished with the seat or will now leave it alone.
    expect_pages([(code, player_id)])
    if any(seat.is_away for seat in seats.all()):
        with locked(code) as room:
            if room.stage != Stage.ENDED and (seat := seats.first()):
                welcome_back(room, seat, timezone.now())


def page_touched(room: Room, player_id: int, now: datetime) -> None:
    """The seat is no longer away, and has not let the open street or window pass untouched."""
    seat = room.seats.filter(player=player_id, seated=True).first()
    if seat and room.stage != Stage.ENDED:
        room.seats.filter(pk=seat.pk).update(touched_phase=room.phase)
        welcome_back(room, seat, now)


def welcome_back(room: Room, seat: Seat, now: datetime) -> None:
    """End a seat's being away, for the whole table to see. The room must be locked."""
    if not seat.is_away:
        return
    was_gone = seat.gone_at is not None
    seat.gone_at = seat.missed_phase = None
    seat.save(update_fields=["gone_at", "missed_phase"])
    room.mark_changed()
    if was_gone:
        expect_pages([(room.code, seat.player_id)])
        game_named(room.game).seats_changed(room, now)


class PresenceMonitor:
    """Finds the people who have gone. Each web process runs one, and two that agree do no harm.

    It looks at what has changed since its last look, so people who simply stay cost next to nothing.
    """

    def __init__(self) -> None:
        # By process, the time of its last report and the players that it listed in each room.
        self._reports: dict[str, tuple[datetime, dict[str, list[int]]]] = {}
        # When a player was last listed in a room, for those whom a later report may have left out.
        self._last_seen: dict[tuple[str, int], datetime] = {}
        # The rooms in which someone may be missing. None means all of them.
        self._doubtful: set[str] | None = None
        self._looked_at: datetime | None = None
        self._looking_since = timezone.now()

    def look(self, now: datetime) -> dict[str, list[int]]:
        """By room, the players to pass to `note_gone`."""
        self._read_reports(now)
        if self._looked_at is None or now - self._looked_at > outages.OUTAGE:
            self._looking_since, self._doubtful = now, None
        missing = self._missing(now) if now - self._looking_since >= TIME_TO_RECONNECT else {}
        self._looked_at = now
        return missing

    def _missing(self, now: datetime) -> dict[str, list[int]]:
        expected = Seat.objects.filter(expected_until__lte=now)
        if self._doubtful is not None:
            expected = expected.filter(
                Q(expected_until__gte=now - outages.OUTAGE) | Q(room__in=self._doubtful)
            )
        missing: dict[str, list[int]] = {}
        for seats in (expected, _long_gone(now)):
            for code, player_id in seats.values_list("room", "player"):
                if not self._is_here(code, player_id):
                    missing.setdefault(code, []).append(player_id)
        self._doubtful = set(missing)
        return missing

    def _is_here(self, code: str, player_id: int) -> bool:
        return (code, player_id) in self._last_seen or any(
            player_id in players.get(code, ()) for _, players in self._reports.values()
        )

    def _read_reports(self, now: datetime) -> None:
        """A killed process needs no special care: its last report simply grows old."""
        lately = now - GONE_AFTER - REPORT_INTERVAL
        rows = WebProcess.objects.filter(at__gt=lately).values_list("pk", "at", "players")
        earlier, self._reports = self._reports, {pk: (at, players) for pk, at, players in rows}
        for pk, (at, players) in earlier.items():
            listed_now = self._reports[pk][1] if pk in self._reports else {}
            for code in [code for code, ids in players.items() if ids != listed_now.get(code)]:
                for player_id in players[code]:
                    self._last_seen[code, player_id] = max(at, self._last_seen.get((code, player_id), at))
        for code, player_id in [key for key, at in self._last_seen.items() if at <= lately]:
            del self._last_seen[code, player_id]
            if self._doubtful is not None:
                self._doubtful.add(code)


def _long_gone(now: datetime) -> QuerySet[Seat]:
    """Seats in public games of rounds, which others may be waiting for."""
    return Seat.objects.filter(seated=True, exclusive=True, gone_at__lte=now - PUBLIC_SEAT_KEPT)


def note_gone(code: str, player_ids: Collection[int]) -> None:
    """Mark these players gone, or free their seats if they are long gone, unless they have just come back."""
    with locked(code) as room:
        now = timezone.now()
        missing = room.seats.filter(player__in=player_ids, expected_until__lte=now)
        if room.stage == Stage.ENDED:
            missing.update(expected_until=None)
            return
        if missing.filter(gone_at=None).update(gone_at=now):
            room.mark_changed()
        missing.update(expected_until=None)
        for seat in _long_gone(now).filter(room=room):
            unseat(room, seat, now)
        if room.has_news:
            game_named(room.game).seats_changed(room, now)
            phases.end_if_all_ready(room, now)
