"""A socket on one room: views go out, commands come in. Subclasses say who is calling, and how views look."""

import asyncio
import json
import logging
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError

from accounts.access import refuse_if_banned
from accounts.models import Player
from games.rooms import metrics
from games.rooms.actions import act
from games.rooms.live.allowance import Allowance
from games.rooms.live.background import in_database
from games.rooms.live.hub import Render, hub
from games.rooms.watching import check_may_watch
from games.rules.refusal import Refusal

logger = logging.getLogger(__name__)

# Close codes: the first asks the client to connect again, the second tells it not to.
RECONNECT = 4000
REFUSED = 4001

_by_address: Counter[str] = Counter()


class RoomSocket(AsyncWebsocketConsumer):
    code = ""
    player_id: int | None = None
    access_epoch = 0
    version: int | None = None
    _is_open = False

    @property
    def render(self) -> Render:
        raise NotImplementedError

    def identify(self) -> Player | None:
        """Who is calling, or None for an anonymous watcher. Runs in a database thread, and may refuse."""
        raise NotImplementedError

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop starts a task and hops to a thread for each message.

        Neither is needed: the hub listens for the whole process, and `in_database` tidies connections.
        """
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
                    # Receiving a queued message doesn't yield, so a flood would shut out every other socket.
                    await asyncio.sleep(0)
        finally:
            self._leave_hub()

    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        self._address = (self.scope.get("client") or [""])[0]
        self._allowance = Allowance(settings.SOCKET_MESSAGES_PER_SECOND, settings.SOCKET_MESSAGE_BURST)
        await self.accept()
        try:
            player = await in_database(self._admit)
            if _by_address[self._address] >= settings.SOCKETS_PER_ADDRESS:
                raise Refusal("too_many_sockets", "Too many games are open from this address.")
            if player:
                self.player_id, self.access_epoch = player.pk, player.access_epoch
                if len(hub.players.get(player.pk, ())) >= settings.SOCKETS_PER_PLAYER:
                    raise Refusal("too_many_sockets", "You have too many games open. Close some and reload.")
        except Refusal as refusal:
            await self._refuse(None, refusal)
            await self.close(REFUSED)
            return
        except DatabaseError:
            await self.close(RECONNECT)
            return
        self._is_open = True
        _by_address[self._address] += 1
        metrics.SOCKETS.inc()
        hub.add(self)

    def _admit(self) -> Player | None:
        player = self.identify()
        if player:
            refuse_if_banned(player)
        check_may_watch(self.code, player.pk if player else None)
        return player

    def _leave_hub(self) -> None:
        if self._is_open:
            self._is_open = False
            _by_address[self._address] -= 1
            if not _by_address[self._address]:
                del _by_address[self._address]
            metrics.SOCKETS.dec()
            hub.remove(self)

    async def show(self, frame: str) -> None:
        if self._is_open:
            await self.send(frame)

    async def evict(self) -> None:
        if self._is_open:
            self._leave_hub()
            await self.close(RECONNECT)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._is_open:
            return
        reference = None
        try:
            is_allowed = self._allowance.spend()
            message = _read(text_data)
            reference = message.get("id") if isinstance(message.get("id"), int | str) else None
            if not is_allowed:
                raise Refusal("too_fast", "That is too many messages. Wait a second and try again.")
            if message.get("type") == "ping":
                await self._answer_ping(message)
            else:
                await self._act(message)
                await self.show(json.dumps({"type": "ack", "id": reference}))
        except Refusal as refusal:
            await self._refuse(reference, refusal)
        except DatabaseError as error:
            # Whether it committed is unknown, so the client must look rather than be told.
            logger.warning("A command met a database fault: %s", type(error).__name__)
            await self.evict()

    async def _answer_ping(self, message: dict[str, Any]) -> None:
        if hub.is_stalled:
            await self.evict()
            return
        if message.get("version") != self.version:
            hub.echo(self)
        await self.show('{"type": "pong"}')

    async def _act(self, message: dict[str, Any]) -> None:
        if self.player_id is None:
            raise Refusal("not_seated", "You have no seat in this room.")
        if type(phase := message.get("phase")) is not int:
            raise Refusal("bad_command", "A command must name the phase that it is meant for.")
        await in_database(partial(act, self.code, self.player_id, phase, message))

    async def _refuse(self, reference: object, refusal: Refusal) -> None:
        await self.send(
            json.dumps({"type": "refused", "id": reference, "code": refusal.code, "message": refusal.message})
        )


def _read(text: str | None) -> dict[str, Any]:
    if text and len(text) > settings.COMMAND_MAX_CHARACTERS:
        raise Refusal("too_large", f"A message can be {settings.COMMAND_MAX_CHARACTERS} characters at most.")
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("bad_message", "A message must be a JSON object, sent as text.")
    return message
