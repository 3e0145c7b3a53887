"""When each move reached this process, and which moves it has not yet dealt with. For the event loop only.

A move can sit unread in the operating system while the process is busy or frozen. So it is not timed by the
wall clock, but by the last moment up to which the process is known to have read all its sockets.
"""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

TICK_SECONDS = 0.1
# A longer gap between two ticks means that players were getting no answers.
FREEZE = timedelta(seconds=1.5)
# Turns of the event loop in which a new connection is accepted, read, and handed to the application.
LOOP_TURNS = 4


@dataclass(frozen=True, slots=True, eq=False)
class Arrival:
    code: str
    at: datetime


class Arrivals:
    def __init__(self) -> None:
        # The start of a freeze that has not been reported yet.
        self.frozen_since: datetime | None = None
        self._heard_through: datetime | None = None
        self._pending: set[Arrival] = set()

    @property
    def heard_through(self) -> datetime:
        return self._heard_through or timezone.now()

    def note(self, code: str) -> Arrival:
        """The room's phase stays open until this is passed to `settle`, if its deadline is later."""
        self._pending.add(arrival := Arrival(code, self.heard_through))
        return arrival

    def settle(self, arrival: Arrival) -> None:
        self._pending.discard(arrival)

    def oldest_by_room(self) -> dict[str, datetime]:
        newest_first = sorted(self._pending, key=lambda arrival: arrival.at, reverse=True)
        return {arrival.code: arrival.at for arrival in newest_first}

    async def tick(self) -> None:
        """Let the loop read whatever has arrived by now, and then move `heard_through` up to now."""
        now = timezone.now()
        for _ in range(LOOP_TURNS):
            await asyncio.sleep(0)
        if now - self.heard_through > FREEZE:
            self.frozen_since = self.frozen_since or self.heard_through
        self._heard_through = max(now, self._heard_through or now)

    async def keep_ticking(self) -> None:
        try:
            while True:
                await self.tick()
                await asyncio.sleep(TICK_SECONDS)
        finally:
            self._heard_through = None


arrivals = Arrivals()
