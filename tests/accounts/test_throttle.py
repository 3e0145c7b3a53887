import socket

import pytest
import time_machine
from django.test import Client

from accounts import throttle
from accounts.throttle import Throttle
from config.stack.site import Stack
from games.rooms.live.allowance import Allowance
from tests.accounts.visits import log_in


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
            throttle.limiters.cache_clear()
            answers.append(Throttle("downloads", most=1, minutes=10).spend("ana"))
    assert answers == [True, False]


@pytest.mark.redis
def test_a_process_goes_on_counting_when_redis_stops(settings):
    downloads = Throttle("downloads", most=2, minutes=10)
    with Stack() as stack:
        settings.REDIS_URL = stack.redis().start().url
        assert downloads.spend("ana")
    assert [downloads.spend("ana") for _ in range(2)] == [True, False]
    assert downloads.is_spent("ana") and not downloads.is_spent("bea")


@pytest.mark.parametrize("redis", ["refuses", "hangs"])
def test_logins_work_and_are_limited_without_redis(ana, settings, redis):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if redis == "hangs":
            server.listen(500)
        settings.CACHES = {
            "default": {
                "BACKEND": "config.cache.RedisOrMemoryCache",
                "LOCATION": f"redis://127.0.0.1:{server.getsockname()[1]}",
                "OPTIONS": {"socket_timeout": 0.005},
            }
        }
        assert log_in(Client(), "Ana").status_code == 302
        pages = [log_in(Client(), f"nobody-{redis}", "wrong").text for _ in range(6)]
    assert ["Too many failed attempts" in page for page in pages] == [False] * 5 + [True]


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
