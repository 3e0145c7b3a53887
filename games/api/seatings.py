"""Who sits where in each competition, read once for all the agents that are waiting on this process."""

import asyncio
from dataclasses import dataclass
from functools import partial

from games.arena import entries
from games.arena.models import Competition, Status
from games.rooms.live.background import in_database

# How long one reading serves: between deals, and during the long wait for the start.
RUNNING_SECONDS, WAITING_SECONDS = 0.1, 0.5


@dataclass(frozen=True, slots=True)
class Seating:
    status: str
    # By player, the number of the open deal and the code of their room.
    seats: dict[int, tuple[int, str]]

    @property
    def seconds_fresh(self) -> float:
        return RUNNING_SECONDS if self.status == Status.RUNNING else WAITING_SECONDS


_readings: dict[int, asyncio.Task[Seating]] = {}


async def seating_of(competition_id: int) -> Seating:
    if competition_id not in _readings:
        reading = _readings[competition_id] = asyncio.create_task(in_database(partial(_read, competition_id)))
        reading.add_done_callback(partial(_expire, competition_id))
    # Shielded, so that one agent hanging up doesn't cancel the reading for the rest.
    return await asyncio.shield(_readings[competition_id])


def _expire(competition_id: int, reading: asyncio.Task[Seating]) -> None:
    has_failed = reading.cancelled() or reading.exception()
    seconds = 0 if has_failed else reading.result().seconds_fresh
    reading.get_loop().call_later(seconds, _readings.pop, competition_id)


def _read(competition_id: int) -> Seating:
    status = Competition.objects.values_list("status", flat=True).get(pk=competition_id)
    return Seating(status, entries.seats_now(competition_id) if status == Status.RUNNING else {})
