"""Web processes that exist only as their reports, on a clock that the test moves."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.rooms import clock, outages, presence


class Web:
    """Two web processes, "a" and "b", each with its own open pages and its own lookout."""

    def __init__(self, time):
        self.time = time
        self.pages, self.lookouts = {}, {}
        self.start("a")
        self.start("b")
        self.wait(presence.TIME_TO_RECONNECT.seconds + 1)

    def start(self, process):
        self.pages[process], self.lookouts[process] = [], presence.Lookout()

    def kill(self, process):
        del self.pages[process], self.lookouts[process]

    def open(self, room, *players, on="a"):
        for player in players:
            self.pages[on].append((room.code, player.pk))
            presence.page_opened(room.code, player.pk)

    def close(self, room, *players, on="a"):
        for player in players:
            self.pages[on].remove((room.code, player.pk))

    def wait(self, seconds):
        """Each second every running process reports and looks, and due rooms take their steps."""
        for _ in range(seconds):
            self.time.shift(timedelta(seconds=1))
            now = timezone.now()
            for process, pages in self.pages.items():
                players = {code: [pk for where, pk in pages if where == code] for code, _ in pages}
                outages.note_web_is_up(now, outages.Report(now, players=players), process)
            for lookout in self.lookouts.values():
                for code, player_ids in lookout.look(now).items():
                    presence.note_gone(code, player_ids)
            for code in clock.due_by(now).values_list("code", flat=True):
                clock.advance(code)


@pytest.fixture
def web(db):
    with time_machine.travel(timezone.now(), tick=False) as time:
        yield Web(time)
