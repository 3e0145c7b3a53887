"""One process's open sockets. A changed room is loaded once, and rendered once per distinct viewer."""

import asyncio
import json
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from django.utils import timezone

from accounts.models import Player
from accounts.players import note_seen
from games.rooms import snapshots
from games.rooms.live import pushes
from games.rooms.live.allowance import Allowance
from games.rooms.live.background import in_database, spawn
from games.rooms.live.copies import Copies
from games.rooms.live.open_pages import OpenPages
from games.rooms.log import CheckedMove
from games.rooms.models import Stage
from games.rooms.news import Push
from games.rooms.snapshots import Snapshot
from games.rules.room import RoomView

logger = logging.getLogger(__name__)

Render = Callable[[RoomView[Any]], str]
# With no answer for this long, the database is out of reach. With a shorter limit, a mere backlog would
# send everyone off to reconnect, which deepens it.
STALLED_SECONDS = 12
# An echo shows a seat its own move, which costs more than taking the move. So a seat gets this many echoes
# between two public changes, which is more than a person needs, and after that only a few.
ECHO_BURST = 40
ECHOES_PER_SECOND = 0.5
# Marking them all at once would keep moves and reveals waiting.
PLAYERS_MARKED_AT_ONCE, SECONDS_BETWEEN_MARKINGS = 100, 0.2


class Viewer(Protocol):
    code: str
    player_id: int | None
    access_epoch: int
    is_program: bool
    # The version last sent, or None if the viewer needs the whole view.
    version: int | None

    @property
    def render(self) -> Render: ...
    @property
    def render_own(self) -> Render:
        """For a viewer who has this version already, and lacks only their seat's sealed moves."""

    async def show(self, frame: str) -> None: ...
    async def evict(self) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.rooms: defaultdict[str, set[Viewer]] = defaultdict(set)
        self.players: defaultdict[int, set[Viewer]] = defaultdict(set)
        self.pages = OpenPages()
        self._player_ids: dict[str, list[int]] = {}
        self._copies = Copies()
        # Per room with a refresh under way, the viewers who need another.
        self._stale: dict[str, set[Viewer]] = {}
        self._echoes: defaultdict[Viewer, Allowance] = defaultdict(
            lambda: Allowance(ECHOES_PER_SECOND, ECHO_BURST)
        )
        self._owed: set[Viewer] = set()
        self._checked_at: float | None = None

    def add(self, viewer: Viewer) -> None:
        pushes.receive_with(self.receive)
        self.rooms[viewer.code].add(viewer)
        self._copies.forget(viewer.code)
        if viewer.player_id:
            self.players[viewer.player_id].add(viewer)
            self._list_players(viewer.code)
        self.refresh(viewer)

    def remove(self, viewer: Viewer) -> None:
        _discard(self.rooms, viewer.code, viewer)
        _discard(self.players, viewer.player_id, viewer)
        if viewer.player_id:
            self._list_players(viewer.code)
        if viewer.code not in self.rooms:
            self._copies.forget(viewer.code)
        self._echoes.pop(viewer, None)
        self._owed.discard(viewer)
        if viewer.player_id and not viewer.is_program:
            self.pages.note_closed(viewer.code, viewer.player_id)

    @property
    def is_stalled(self) -> bool:
        return self._checked_at is not None and time.monotonic() - self._checked_at > STALLED_SECONDS

    def players_by_room(self) -> dict[str, list[int]]:
        return dict(self._player_ids)

    def _list_players(self, code: str) -> None:
        """Every report lists them, so it is quicker to keep the lists than to make them again."""
        if ids := {viewer.player_id for viewer in self.rooms.get(code, ()) if viewer.player_id}:
            self._player_ids[code] = list(ids)
        else:
            self._player_ids.pop(code, None)

    def receive(self, push: Push) -> None:
        if push.topic:
            for viewer in self.rooms.get(push.room or "", ()):
                if viewer.player_id and not viewer.is_program:
                    spawn(viewer.show(json.dumps({"type": "news", "topic": push.topic})))
            return
        if push.room is None:
            for viewer in self.players.get(push.player or 0, ()):
                spawn(viewer.evict())
            return
        self._copies.forget(push.room)
        for viewer in self.rooms.get(push.room, ()):
            if push.player is None:
                self._echoes.pop(viewer, None)
                self.refresh(viewer)
            elif push.player == viewer.player_id:
                self.echo(viewer)

    async def snapshot_of(self, code: str) -> Snapshot | None:
        return await self._copies.get(code) if code in self.rooms else None

    def note_move(self, player_id: int, row: CheckedMove, move: Any) -> None:
        """This process has logged a sealed move. Only the seat's own pages hear of it."""
        self._copies.note_move(row, move)
        pushes.tell_other_processes(Push(room=row.room, player=player_id))
        for viewer in self.players.get(player_id, ()):
            if viewer.code == row.room:
                self.echo(viewer)

    def resync(self, viewer: Viewer) -> None:
        """A page says that it may have missed something."""
        viewer.version = None
        self._copies.forget(viewer.code)
        self.echo(viewer)

    def echo(self, viewer: Viewer) -> None:
        """Refresh a viewer on its own account. One that asks without pause waits for the next `catch_up`."""
        if self._echoes[viewer].spend():
            self.refresh(viewer)
        else:
            self._owed.add(viewer)

    def refresh(self, viewer: Viewer) -> None:
        self._owed.discard(viewer)
        if viewer.code not in self._stale:
            self._stale[viewer.code] = set()
            spawn(self._send_views(viewer.code))
        self._stale[viewer.code].add(viewer)

    async def _send_views(self, code: str) -> None:
        viewers: set[Viewer] = set()
        try:
            while viewers := self._stale[code]:
                self._stale[code] = set()
                snapshot = await self.snapshot_of(code)
                viewers.intersection_update(self.rooms.get(code, ()))
                if snapshot:
                    await self._show(snapshot, viewers)
                else:
                    for viewer in viewers:
                        await viewer.evict()
        except Exception:
            logger.exception("Room %s could not be shown, and will be tried again", code)
            for viewer in viewers | self._stale[code]:
                viewer.version = None
        finally:
            del self._stale[code]

    async def _show(self, snapshot: Snapshot, viewers: set[Viewer]) -> None:
        room, now = snapshot.room, timezone.now()
        self.pages.note_sent(snapshot, [v.player_id for v in viewers if v.player_id and not v.is_program])
        frames: dict[tuple[Render, int | None], str] = {}
        for viewer in viewers:
            is_current = viewer.version == room.version and room.stage in (Stage.OPEN, Stage.REVIEW)
            player_id = viewer.player_id if viewer.player_id in snapshot.seats else None
            key = render, _ = viewer.render_own if is_current else viewer.render, player_id
            if key not in frames:
                frames[key] = render(snapshots.view(snapshot, player_id, now))
            viewer.version = room.version
            await viewer.show(frames[key])

    async def catch_up(self) -> None:
        """Refresh every viewer who is behind the database, in case a push was lost."""
        codes = list(self.rooms)
        versions = await in_database(partial(snapshots.versions, codes))
        self._checked_at = time.monotonic()
        for viewer in list(self._owed):
            self.refresh(viewer)
        for code in codes:
            if code not in self._stale:
                for viewer in self.rooms.get(code, ()):
                    if viewer.version is None or code not in versions or viewer.version < versions[code]:
                        self._copies.forget(code)
                        self.refresh(viewer)

    async def note_presence(self) -> None:
        """Record who is here, and evict anyone whose logout or ban we missed."""
        here = list(self.players)
        for start in range(0, len(here), PLAYERS_MARKED_AT_ONCE):
            if start:
                await asyncio.sleep(SECONDS_BETWEEN_MARKINGS)
            epochs = await in_database(partial(_mark_seen, here[start : start + PLAYERS_MARKED_AT_ONCE]))
            for player_id, epoch in epochs.items():
                for viewer in self.players.get(player_id, ()):
                    if viewer.access_epoch < epoch:
                        spawn(viewer.evict())


def _discard(index: defaultdict[Any, set[Viewer]], key: object, viewer: Viewer) -> None:
    index[key].discard(viewer)
    if not index[key]:
        del index[key]


def _mark_seen(player_ids: list[int]) -> dict[int, int]:
    note_seen(*player_ids)
    return dict(Player.objects.filter(pk__in=player_ids).values_list("pk", "access_epoch"))


hub = Hub()
