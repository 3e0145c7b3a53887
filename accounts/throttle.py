"""Limits on pages and forms. For a socket's or an agent's messages, see games.rooms.live.allowance."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError


@cache
def limiter() -> FixedWindowRateLimiter:
    if not settings.REDIS_URL:
        return FixedWindowRateLimiter(MemoryStorage())
    timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
    return FixedWindowRateLimiter(
        RedisStorage(settings.REDIS_URL, None, "burncard:limits", False, **timeouts)
    )


@dataclass
class Throttle:
    """Allows each caller `most` uses in the `minutes` after their first. Every process shares the count.

    While Redis is down nothing is counted, and everything is allowed.
    """

    name: str
    most: int
    minutes: int

    def spend(self, caller: object) -> bool:
        """Count one use. False if that is one too many."""
        with suppress(RedisError):
            return limiter().hit(self._limit(), str(caller))
        return True

    def is_spent(self, caller: object) -> bool:
        """For a limit on failures, which is checked before it is known whether this try will count."""
        with suppress(RedisError):
            return not limiter().test(self._limit(), str(caller))
        return False

    def _limit(self) -> RateLimitItem:
        return RateLimitItemPerMinute(self.most, self.minutes, namespace=self.name)
