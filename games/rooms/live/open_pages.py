"""What one process knows of people's pages, beyond who is connected. Dealing in and scoring depend on it."""

import logging
from collections.abc import Iterable
from datetime import datetime
from functools import partial

from django.utils import timezone

from games.rooms import presence
from games.rooms.game import game_named
from games.rooms.live.background import in_turn, spawn
from games.rooms.models import Room, Stage
from games.rooms.snapshots import Snapshot

logger = logging.getLogger(__name__)


class OpenPages:
    """Both dicts are keyed by a room's code and a player's id."""

    def __init__(self) -> None:
        self._closed_at: dict[tuple[str, int], datetime] = {}
        # The round in play that a page has been sent.
        self._round_shown: dict[tuple[str, int], int] = {}

    def note_closed(self, code: str, player_id: int) -> None:
        self._closed_at[code, player_id] = timezone.now()
        self._round_shown.pop((code, player_id), None)

    def closed_lately(self) -> dict[str, dict[str, datetime]]:
        """As `WebProcess.closed_pages` has them."""
        since = timezone.now() - presence.HAD_PAGE_WITHIN
        self._closed_at = {key: at for key, at in self._closed_at.items() if at >= since}
        by_room: dict[str, dict[str, datetime]] = {}
        for (code, player_id), at in self._closed_at.items():
            by_room.setdefault(code, {})[str(player_id)] = at
        return by_room

    def note_sent(self, snapshot: Snapshot, player_ids: Iterable[int]) -> None:
        """A round counts for a person once it has been sent to them. A room's pages share one write."""
        room, play = snapshot.room, snapshot.current.play if snapshot.current else None
        if not (play and room.stage in (Stage.OPEN, Stage.LOCKED) and game_named(room.game).has_rounds):
            # A dropped round's number is used again.
            for player_id in player_ids:
                self._round_shown.pop((room.code, player_id), None)
            return
        dealt_in = set(play.lineup).intersection(player_ids)
        if new := {pk for pk in dealt_in if self._round_shown.get((room.code, pk)) != play.round}:
            self._round_shown |= {(room.code, pk): play.round for pk in new}
            spawn(self._store(room, new))

    async def _store(self, room: Room, player_ids: set[int]) -> None:
        try:
            await in_turn(room.code, partial(presence.round_shown, room.code, player_ids, room.phase))
        except Exception:
            logger.exception("Room %s could not note who was sent its round; the next view does", room.code)
            for player_id in player_ids:
                self._round_shown.pop((room.code, player_id), None)
