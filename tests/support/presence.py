"""Web processes that exist only as their reports, on a clock that the test moves."""

from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from django.utils import timezone

from games.rooms import clock, outages, presence
from games.rooms.models import Seat


class Web:
    """Two web processes, "a" and "b", each with its own open pages and its own monitor."""

    def __init__(self, time):
        self.time = time
        self.pages, self.monitors, self.closed = {}, {}, {}
        self.start("a")
        self.start("b")
        self.wait(presence.TIME_TO_RECONNECT.seconds + 1)

    def start(self, process):
        self.pages[process], self.monitors[process] = [], presence.PresenceMonitor()

    def kill(self, process):
        del self.pages[process], self.monitors[process]

    def open(self, room, *players, on="a"):
        for player in players:
            self.pages[on].append((room.code, player.pk))
            presence.page_opened(room.code, player.pk)
        self.show()

    def show(self):
        """Every open page is sent its room."""
        for code, player_id in (page for pages in self.pages.values() for page in pages):
            if seat := Seat.objects.filter(
                room=code, player=player_id, shown_phase__lt=F("room__phase")
            ).first():
                presence.round_shown(code, [player_id], seat.room.phase)

    def close(self, room, *players, on="a"):
        self.show()
        for player in players:
            self.closed.setdefault(on, {}).setdefault(room.code, {})[str(player.pk)] = timezone.now()
            self.pages[on].remove((room.code, player.pk))

    def wait(self, seconds):
        """Each second every running process reports and looks, and due rooms take their steps."""
        for _ in range(seconds):
            self.time.shift(timedelta(seconds=1))
            now = timezone.now()
            for process, pages in self.pages.items():
                players = {code: [pk for where, pk in pages if where == code] for code, _ in pages}
                report = outages.Report(now, players=players, closed_pages=self.closed.get(process, {}))
                outages.note_web_is_up(now, report, process)
            for monitor in self.monitors.values():
                for code, player_ids in monitor.look(now).items():
                    presence.note_gone(code, player_ids)
            for code in clock.due_by(now).values_list("code", flat=True):
                clock.advance(code)
            self.show()


@pytest.fixture
def web(db):
    with time_machine.travel(timezone.now(), tick=False) as time:
        yield Web(time)
