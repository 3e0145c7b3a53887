"""Keeps the members' pages up to date, and sends each to their table.

A web process reads each group that it has sockets for once a second, and writes only to the pages that
would look different. So 200 waiting phones cost about as much as one, and no change needs announcing.
"""

import asyncio
import json
import logging
from functools import partial
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.template.loader import render_to_string
from django.urls import path

from accounts.models import Player
from accounts.visitors import player_of
from games.groups.models import Group, Member
from games.groups.waiting import Overview, overview_of
from games.rooms.live.allowance import Allowance
from games.rooms.live.background import in_database, spawn
from games.rooms.live.socket import RECONNECT, REFUSED

logger = logging.getLogger(__name__)

READ_EVERY_SECONDS = 1
# A move waits for a database thread, so the pages are drawn a few at a time.
PAGES_DRAWN_AT_ONCE = 10

_sockets: dict[str, set["GroupSocket"]] = {}


class GroupSocket(AsyncWebsocketConsumer):
    """For a member's waiting page. With `?table`, as a finished table's page asks, it sends no HTML."""

    # It has no use for a channel of its own.
    channel_layer_alias = ""
    player: Player
    # The overview that the page was last drawn from, and the message that was last sent.
    drawn_from: Overview | None = None
    sent = ""

    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        self.wants_html = self.scope["query_string"] != b"table"
        self.allowance = Allowance(settings.SOCKET_MESSAGES_PER_SECOND, settings.SOCKET_MESSAGE_BURST)
        await self.accept()
        try:
            player = await in_database(self._member)
        except DatabaseError:
            await self.close(RECONNECT)
            return
        if player is None:
            # The same for a group that doesn't exist, so that this is no way to guess codes.
            await self.send_away()
        elif _pages_open(self.code, player) >= settings.SOCKETS_PER_PLAYER:
            await self.close(REFUSED)
        else:
            self.player = player
            if self.code not in _sockets:
                _sockets[self.code] = set()
                spawn(_follow(self.code))
            _sockets[self.code].add(self)

    def _member(self) -> Player | None:
        player = player_of(self.scope["user"], self.scope["session"])  # type: ignore[arg-type]
        members = Member.objects.filter(group__code=self.code, status=Member.Status.IN)
        return player if player and members.filter(player=player).exists() else None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page sends nothing but its heartbeat."""
        if self.allowance.spend():
            await self.send('{"type": "pong"}')
        else:
            await self.drop(RECONNECT)

    async def disconnect(self, code: int) -> None:
        _sockets.get(self.code, set()).discard(self)

    async def drop(self, code: int) -> None:
        await self.disconnect(code)
        await self.close(code)

    async def send_away(self) -> None:
        await self.send('{"type": "view", "is_member": false}')
        await self.drop(REFUSED)

    def draw(self, overview: Overview) -> str:
        message: dict[str, Any] = {
            "type": "view",
            "is_member": True,
            "table": overview.table_url(self.player.pk),
        }
        if self.wants_html:
            message["html"] = render_to_string(
                "groups/member.html#status", overview.context_for(self.player.pk)
            )
        return json.dumps(message)


def _pages_open(code: str, player: Player) -> int:
    return sum(socket.player == player for socket in _sockets.get(code, ()))


async def _follow(code: str) -> None:
    """Runs for as long as this process has a socket on the group."""
    overview = None
    try:
        while _sockets[code]:
            try:
                latest = await in_database(partial(_read, code))
                # Keeping the same object while nothing changes makes it quick to see who is up to date.
                overview = overview if latest == overview else latest
                await _show(code, overview)
            except Exception:
                logger.exception("Group %s could not be shown, and will be tried again", code)
            await asyncio.sleep(READ_EVERY_SECONDS)
    finally:
        del _sockets[code]


def _read(code: str) -> Overview | None:
    group = Group.objects.select_related("host").filter(code=code).first()
    return overview_of(group) if group else None


async def _show(code: str, overview: Overview | None) -> None:
    behind = []
    for socket in list(_sockets[code]):
        member = overview.members.get(socket.player.pk) if overview else None
        if member is None or member.access_epoch > socket.player.access_epoch:
            # Connecting again checks the session and the membership afresh.
            await socket.drop(RECONNECT)
        elif socket.drawn_from is not overview:
            behind.append(socket)
    while overview and (batch := behind[:PAGES_DRAWN_AT_ONCE]):
        del behind[:PAGES_DRAWN_AT_ONCE]
        for socket, message in zip(batch, await in_database(partial(_draw, batch, overview)), strict=True):
            if socket in _sockets[code] and message != socket.sent:
                await socket.send(message)
            socket.drawn_from, socket.sent = overview, message


def _draw(sockets: list[GroupSocket], overview: Overview) -> list[str]:
    return [socket.draw(overview) for socket in sockets]


websocket_urlpatterns = [path("ws/groups/<slug:code>/", GroupSocket.as_asgi())]  # type: ignore[arg-type]
