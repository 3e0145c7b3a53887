import time


class Allowance:
    """A token bucket: `burst` at once, and then `per_second`."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left = burst
        self._counted_at: float | None = None

    def spend(self, now: float | None = None) -> bool:
        now = time.monotonic() if now is None else now
        if self._counted_at is not None:
            self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    @property
    def seconds_to_wait(self) -> float:
        return (1 - self._left) / self._per_second
