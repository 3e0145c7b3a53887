"""On PostgreSQL these exercise the row locks; on SQLite, writers simply take turns."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from accounts.models import Player
from accounts.players import bot_player
from leaderboards.boards import board_page
from leaderboards.ledger import rebuild
from leaderboards.periods import CAREER
from tests.leaderboards.scoring import member, score, strike_lot

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(jobs):
    start = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait(30)
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def test_crossed_reveals_and_a_rebuild_lose_nothing():
    ana, bea = member("Ana"), member("Bea")
    results = at_once([rebuild, *[partial(score, ana, 10, bea), partial(score, bea, 1, ana)] * 5])
    assert results[0] == rebuild() == []
    assert [(line.profit, line.played) for line in board_page("ranked", CAREER).lines] == [(50, 10), (5, 10)]


def test_racing_gains_stop_at_the_daily_limit():
    assert sum(at_once([partial(score, member("Ana"), 10, contested=False)] * 13)) == 10


def test_a_doubled_reveal_and_a_doubled_strike_each_happen_once():
    lot_id = uuid4()
    at_once([partial(score, member("Ana"), 10, lot_id=lot_id)] * 4)
    assert board_page("ranked", CAREER).lines[0].profit == 10
    assert sum(at_once([partial(strike_lot, lot_id, "Boosting")] * 4)) == 1


def test_rooms_that_open_together_share_one_bot():
    assert set(at_once([partial(bot_player, "Sharp")] * 6)) == {Player.objects.get()}
