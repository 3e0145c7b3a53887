"""Runs this process's `presence.PresenceMonitor`."""

import logging
from functools import partial

from django.utils import timezone

from games.rooms import presence
from games.rooms.live.background import in_database, in_turn, spawn

logger = logging.getLogger(__name__)

# When a whole crowd goes at once, moves must still find a free database thread. The rest wait a second.
ROOMS_AT_ONCE = 50


class Absences:
    def __init__(self) -> None:
        self._monitor = presence.PresenceMonitor()
        self._under_way: set[str] = set()

    async def find(self) -> None:
        """Each room is marked in a task of its own, so that one stuck lock holds up no other room."""
        missing = await in_database(lambda: self._monitor.look(timezone.now()))
        for code in list(missing.keys() - self._under_way)[:ROOMS_AT_ONCE]:
            self._under_way.add(code)
            spawn(self._mark(code, missing[code]))

    async def _mark(self, code: str, player_ids: list[int]) -> None:
        try:
            await in_turn(code, partial(presence.note_gone, code, player_ids))
        except Exception:
            logger.exception("Room %s could not be told who has gone; the next look tries again", code)
        finally:
            self._under_way.remove(code)
