"""A web process's background tasks. Daphne has no lifespan events, so the server calls `start` itself."""

import asyncio

from django.conf import settings
from django.utils import timezone

from games.rooms import outages
from games.rooms.live import embedded_clock, pushes
from games.rooms.live.background import every, in_database, spawn
from games.rooms.live.hub import hub

PULSE_SECONDS = 1
PRESENCE_SECONDS = 15

_started_on: asyncio.AbstractEventLoop | None = None


def start() -> None:
    global _started_on
    loop = asyncio.get_running_loop()
    if _started_on is loop:
        return
    _started_on = loop
    spawn(every(PULSE_SECONDS, _pulse))
    spawn(every(PRESENCE_SECONDS, hub.note_presence))
    spawn(every(PULSE_SECONDS, pushes.listen))
    if not settings.REDIS_URL:
        embedded_clock.start()


async def _pulse() -> None:
    await in_database(lambda: outages.note_web_is_up(timezone.now()))
    await hub.catch_up()
