import socket

import pytest
import time_machine

from accounts import throttle
from accounts.throttle import Throttle
from config.stack.site import Stack
from games.rooms.live.allowance import Allowance


def test_a_throttle_counts_each_caller_for_its_minutes():
    downloads = Throttle("downloads", most=2, minutes=10)
    with time_machine.travel(0, tick=False) as clock:
        assert [downloads.spend("ana") for _ in range(3)] == [True, True, False]
        assert downloads.is_spent("ana") and not downloads.is_spent("bea")
        clock.shift(601)
        assert downloads.spend("ana")


@pytest.mark.redis
def test_processes_share_the_count_through_redis(settings):
    with Stack() as stack:
        settings.REDIS_URL = stack.redis().start().url
        answers = []
        for _ in range(2):
            throttle.limiter.cache_clear()
            answers.append(Throttle("downloads", most=1, minutes=10).spend("ana"))
    assert answers == [True, False]


def test_without_redis_everything_is_allowed(settings):
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        settings.REDIS_URL = f"redis://127.0.0.1:{nobody_listens.getsockname()[1]}"
        none = Throttle("downloads", most=0, minutes=10)
        assert none.spend("ana") and not none.is_spent("ana")


@pytest.mark.parametrize(("sent", "taken"), [(30, [30] * 12), (500, [120] + [30] * 11)])
def test_an_allowance_gives_one_burst_and_then_its_steady_rate(sent, taken):
    allowance, counts = Allowance(30, 120), []
    with time_machine.travel(0, tick=False) as clock:
        for _ in taken:
            counts.append(sum(allowance.spend() for _ in range(sent)))
            clock.shift(1)
        assert counts == taken
        clock.shift(4)
        assert sum(allowance.spend() for _ in range(500)) == 120
