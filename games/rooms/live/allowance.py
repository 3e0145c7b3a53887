"""The limit on one socket's or agent's messages. It is counted in this process, and never waits."""

import time


class Allowance:
    """A token bucket: `burst` at once, and then `per_second`. Use it from one thread only."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted_at = float(burst), time.time()

    def spend(self) -> bool:
        now = time.time()
        earned = max(now - self._counted_at, 0) * self._per_second
        self._tokens, self._counted_at = min(self._tokens + earned, self._burst), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    @property
    def seconds_to_wait(self) -> float:
        """After a refusal. With a rate of 0 no wait is long enough, so it names an hour."""
        return (1 - self._tokens) / self._per_second if self._per_second else 3600
