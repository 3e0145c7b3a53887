"""Limits on pages and forms. For a socket's or an agent's messages, see games.rooms.live.allowance."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

Answer = TypeVar("Answer")


@cache
def limiters() -> tuple[FixedWindowRateLimiter, FixedWindowRateLimiter | None]:
    """This process's own counts, and those in Redis if the site has it."""
    own = FixedWindowRateLimiter(MemoryStorage())
    if not settings.REDIS_URL:
        return own, None
    timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
    shared = RedisStorage(settings.REDIS_URL, None, "burncard:limits", False, **timeouts)
    return own, FixedWindowRateLimiter(shared)


@dataclass
class Throttle:
    """Allows each caller `most` uses in the `minutes` after their first.

    Every process shares the count through Redis. Each also keeps its own, which decides while Redis is down.
    """

    name: str
    most: int
    minutes: int

    def spend(self, caller: object) -> bool:
        """Count one use. False if that is one too many."""
        return self._ask(FixedWindowRateLimiter.hit, caller)

    def is_spent(self, caller: object) -> bool:
        """For a limit on failures, which is checked before it is known whether this try will count."""
        return not self._ask(FixedWindowRateLimiter.test, caller)

    def forget(self, caller: object) -> None:
        self._ask(FixedWindowRateLimiter.clear, caller)

    def _ask(
        self, question: Callable[[FixedWindowRateLimiter, RateLimitItem, str], Answer], caller: object
    ) -> Answer:
        own, shared = limiters()
        limit = RateLimitItemPerMinute(self.most, self.minutes, namespace=self.name)
        answer = question(own, limit, str(caller))
        if shared:
            with suppress(RedisError):
                return question(shared, limit, str(caller))
        return answer
