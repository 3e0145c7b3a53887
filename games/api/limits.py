"""Rate limits, counted in this process's memory so that no outside service can cost an agent a move."""

import math
from collections import defaultdict
from collections.abc import Callable

from django.conf import settings

from games.api.errors import TryLater
from games.rooms.live.allowance import Allowance


class Limit:
    """An allowance for each agent. Use it from the event loop only."""

    def __init__(self, what: str, terms: Callable[[], tuple[float, int]]) -> None:
        """`terms` gives the steady rate per second, and the burst."""
        self._what = what
        self.allowances: defaultdict[int, Allowance] = defaultdict(lambda: Allowance(*terms()))

    def spend(self, agent_id: int) -> None:
        allowance = self.allowances[agent_id]
        if not allowance.spend():
            seconds = max(1, math.ceil(allowance.seconds_to_wait))
            raise TryLater("too_fast", f"That is too many {self._what}. Try again in {seconds} s.", seconds)


requests = Limit("requests", lambda: (settings.API_REQUESTS_PER_SECOND, settings.API_REQUEST_BURST))
new_rooms = Limit(
    "new rooms", lambda: (settings.API_NEW_ROOMS_PER_MINUTE / 60, settings.API_NEW_ROOMS_PER_MINUTE)
)
