"""The socket of a page that only shows things. `static/js/room/connection.js` is its other end."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError

from accounts.models import Player
from accounts.visitors import player_of
from games.rooms.live.allowance import Allowance
from games.rooms.live.background import in_database
from games.rooms.live.socket import RECONNECT, REFUSED
from games.rooms.live.topics import Topic, listen
from games.rooms.news import access_topic

logger = logging.getLogger(__name__)

# By player, or for anonymous visitors by address.
_open: Counter[int | str] = Counter()
# A move waits for a database thread, so pages are drawn one at a time.
_drawing: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()


class TopicSocket(AsyncWebsocketConsumer):
    """Sends a view whenever its topics make the page look different. A subclass gives `topics` and `draw`.

    Both run on a database thread, and may use `self.player`, which is None for an anonymous visitor.
    """

    # It has no use for a channel of its own.
    channel_layer_alias = ""
    # The only view that is sent to a visitor who may follow no topic.
    refused_view: ClassVar[dict[str, Any]] = {}
    player: Player | None = None

    def topics(self) -> Sequence[Topic]:
        """What this visitor follows. With none, they are refused."""
        raise NotImplementedError

    def draw(self, values: Sequence[Any]) -> dict[str, Any] | None:
        """The view's fields, from each topic's value. None makes the page connect and be checked again."""
        raise NotImplementedError

    async def connect(self) -> None:
        self._allowance = Allowance(settings.SOCKET_MESSAGES_PER_SECOND, settings.SOCKET_MESSAGE_BURST)
        await self.accept()
        self._serving = asyncio.create_task(self._serve())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page sends nothing but its heartbeat."""
        if self._serving.done():
            return
        if self._allowance.spend():
            await self.send('{"type": "pong"}')
        else:
            self._serving.cancel()
            await self.close(RECONNECT)

    async def disconnect(self, code: int) -> None:
        self._serving.cancel()

    async def _serve(self) -> None:
        try:
            code = await self._admit_and_follow()
        except Exception as error:
            if not isinstance(error, DatabaseError):
                logger.exception("A page could not be drawn")
            code = RECONNECT
        await self.close(code)

    async def _admit_and_follow(self) -> int:
        """Gives the code to close the socket with."""
        if not (topics := await in_database(self._identify)):
            await self.send(json.dumps({"type": "view", **self.refused_view}))
            return REFUSED
        visitor = self.player.pk if self.player else (self.scope.get("client") or [""])[0]
        if _open[visitor] >= (settings.SOCKETS_PER_PLAYER if self.player else settings.SOCKETS_PER_ADDRESS):
            return REFUSED
        _open[visitor] += 1
        try:
            await self.follow(topics)
        finally:
            _open[visitor] -= 1
            if not _open[visitor]:
                del _open[visitor]
        return RECONNECT

    def _identify(self) -> Sequence[Topic]:
        self.player = player_of(self.scope["user"], self.scope["session"])  # type: ignore[arg-type]
        return self.topics()

    async def follow(self, topics: Sequence[Topic]) -> None:
        """Returns when the visitor must be checked again, as after a logout or a ban."""
        sent = None
        with listen(*topics, *([_access_of(self.player.pk)] if self.player else [])) as listener:
            while True:
                values = await listener.next()
                if self.player and values.pop() != self.player.access_epoch:
                    return
                async with _drawing.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
                    view = await in_database(partial(self.draw, values))
                if view is None:
                    return
                if view != sent:
                    await self.send(json.dumps({"type": "view", **(sent := view)}))


def _access_of(player_id: int) -> Topic:
    epoch = Player.objects.filter(pk=player_id).values_list("access_epoch", flat=True)
    return Topic(access_topic(player_id), epoch.first, shortest_gap=0.1, longest_gap=30)
