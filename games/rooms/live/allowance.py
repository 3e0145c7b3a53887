"""The limit on one socket's or agent's messages. It is counted in this process, and never waits."""

import time
from fractions import Fraction

from limits import RateLimitItemPerSecond
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter

_LONGEST_WINDOW_SECONDS = 3600


class Allowance:
    """`burst` at once, and then `per_second`. Use it from one thread only.

    A use is allowed if either of two windows has room: a short one for the steady rate, and a longer one
    for the burst. A refusal starts the longer one afresh and full, so a flood gets only the steady rate.
    """

    def __init__(self, per_second: float, burst: int) -> None:
        rate = Fraction(per_second).limit_denominator(_LONGEST_WINDOW_SECONDS)
        burst_seconds = max(1, round(burst / rate)) if rate else _LONGEST_WINDOW_SECONDS
        self._steady = RateLimitItemPerSecond(rate.numerator if burst else 0, rate.denominator, "steady")
        self._burst = RateLimitItemPerSecond(burst, burst_seconds, "burst")
        self._limiter = FixedWindowRateLimiter(_Counters())

    def spend(self) -> bool:
        is_steady, is_in_burst = self._limiter.hit(self._steady), self._limiter.hit(self._burst)
        if is_steady or is_in_burst:
            return True
        self._limiter.clear(self._burst)
        self._limiter.hit(self._burst, cost=self._burst.amount)
        return False

    @property
    def seconds_to_wait(self) -> float:
        """After a refusal."""
        return self._limiter.get_window_stats(self._steady).reset_time - time.time()


class _Counters(Storage):
    """One allowance's counts. The library's MemoryStorage starts a thread every 10 ms to sweep all keys,
    which under load costs more than a tenth of a millisecond a message. These go when their owner does.
    """

    base_exceptions = ValueError

    def __init__(self) -> None:
        super().__init__()
        self._windows: dict[str, tuple[int, float]] = {}

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        count = self.get(key)
        self._windows[key] = (count + amount, self.get_expiry(key) if count else time.time() + expiry)
        return count + amount

    def get(self, key: str) -> int:
        count, ends_at = self._windows.get(key, (0, 0))
        return count if time.time() < ends_at else 0

    def get_expiry(self, key: str) -> float:
        return self._windows[key][1]

    def clear(self, key: str) -> None:
        del self._windows[key]

    def reset(self) -> None:
        self._windows.clear()

    def check(self) -> bool:
        return True
