"""Rate limits, counted in this process's memory so that no outside service can cost an agent a move."""

import math
import time
from collections.abc import Callable

from django.conf import settings

from games.api.errors import TryLater


class Allowance:
    """A token bucket for each agent. Use it from the event loop only."""

    def __init__(self, what: str, terms: Callable[[], tuple[float, int]]) -> None:
        """`terms` gives the steady rate per second, and the burst."""
        self._what, self._terms = what, terms
        self._left: dict[int, tuple[float, float]] = {}

    def spend(self, agent_id: int, now: float | None = None) -> None:
        now = time.monotonic() if now is None else now
        rate, burst = self._terms()
        left, then = self._left.get(agent_id, (burst, now))
        left = min(burst, left + (now - then) * rate)
        if left < 1:
            seconds = math.ceil((1 - left) / rate)
            raise TryLater("too_fast", f"That is too many {self._what}. Try again in {seconds} s.", seconds)
        self._left[agent_id] = left - 1, now


requests = Allowance("requests", lambda: (settings.API_REQUESTS_PER_SECOND, settings.API_REQUEST_BURST))
new_rooms = Allowance(
    "new rooms", lambda: (settings.API_NEW_ROOMS_PER_MINUTE / 60, settings.API_NEW_ROOMS_PER_MINUTE)
)
