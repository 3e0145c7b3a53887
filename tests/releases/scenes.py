"""Run inside `burncard shell`, on the site that `test_upgraded_site.py` upgrades."""

import hashlib
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import AgentToken
from games.rooms.models import Pulse, Room
from tests.support.patience import hold_the_clocks
from tests.upgrade import release, test_games_in_play

TOKEN = "burncard_issued-before-the-upgrade"
CLOCK_SECONDS = 3600


def load_the_release():
    """As if its server had been stopped half an hour ago, so every deadline has passed."""
    release.load()
    stopped_at = timezone.now() - timedelta(minutes=30)
    Pulse.objects.create(source="web", at=stopped_at)
    times = {name: F(name) + (stopped_at - release.SAVED_AT) for name in ("opened_at", "closes_at", "due_at")}
    # The new clocks must outlast the test.
    Room.objects.filter(stage="open").update(clock_seconds=CLOCK_SECONDS, **times)
    # The data holds only the hashes of tokens, so this one is stored in the way that the release stored them.
    digest = hashlib.sha256(TOKEN.encode()).hexdigest()
    AgentToken.objects.filter(agent_id=release.DATA["players"]["anas_agent"]).update(digest=digest)


def finish_the_games_in_play():
    with pytest.MonkeyPatch.context() as patch:
        hold_the_clocks(patch, production=False)
        test_games_in_play.test_a_ranked_lot_goes_on_and_is_scored()
        test_games_in_play.test_a_books_table_goes_on()
        test_games_in_play.test_a_tickets_table_goes_on()
