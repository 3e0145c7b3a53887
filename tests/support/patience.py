"""Keeps a real server's clock from running out under a test on a slow machine.

Countdowns read as usual, but each deadline is far behind its countdown. A test moves on with `run_out` or
`make_due`, or by having everyone ready.
"""

from datetime import timedelta

import pytest
from django.apps import AppConfig
from django.conf import settings

PATIENCE = timedelta(minutes=10)
SERVERS_FIRST_TABLE = 2**64


def hold_the_clocks(patch, *, production):
    """In production, streets and windows keep their real deadlines, which those tests are about."""
    from games.groups import rounds
    from games.rooms import outages, phases, presence
    from games.rooms.live import arrivals
    from games.rooms.models import Stage

    begin, wait = phases._begin, phases.wait

    def begin_patiently(room, stage, *timing):
        begin(room, stage, *timing)
        if stage == Stage.REVIEW or not production:
            room.due_at += PATIENCE

    def wait_patiently(room, now, seconds=None):
        wait(room, now, seconds)
        if seconds:
            room.due_at += PATIENCE

    # Nobody is gone until a test brings their seat's `expected_until` forward, and then they soon are.
    patch.setattr(presence, "TIME_TO_CONNECT", PATIENCE)
    patch.setattr(rounds, "TIME_TO_ARRIVE", PATIENCE)
    patch.setattr(presence, "TIME_TO_RECONNECT", timedelta())
    patch.setattr(presence, "GONE_AFTER", timedelta(seconds=1))
    patch.setattr(phases, "_begin", begin_patiently)
    patch.setattr(phases, "wait", wait_patiently)
    # A stall would otherwise restart a clock that a test has just run out.
    patch.setattr(outages, "OUTAGE", PATIENCE)
    patch.setattr(arrivals, "FREEZE", PATIENCE)


class PatientServer(AppConfig):
    name = "tests.support"

    def ready(self):
        from tests.support.chance import fix_the_cards

        patch = pytest.MonkeyPatch()
        hold_the_clocks(patch, production=bool(settings.REDIS_URL))
        fix_the_cards(patch, SERVERS_FIRST_TABLE)
