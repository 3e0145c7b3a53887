"""A socket on one room: views go out, commands come in. Subclasses say who is calling, and how views look."""

import asyncio
import json
import logging
from collections import Counter
from datetime import datetime
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError

from accounts.access import refuse_if_banned
from accounts.models import Player
from games.rooms import metrics
from games.rooms.live import moves
from games.rooms.live.allowance import Allowance
from games.rooms.live.arrivals import Arrival, arrivals
from games.rooms.live.background import gives_way, in_database
from games.rooms.live.hub import Render, hub
from games.rooms.watching import check_may_watch
from games.rules.refusal import Refusal

logger = logging.getLogger(__name__)

# Close codes: the first asks the client to connect again, the second tells it not to.
RECONNECT = 4000
REFUSED = 4001
# How many of one socket's messages may be waiting for their answers.
INBOX_SIZE = 200

Message = dict[str, Any]

_by_address: Counter[str] = Counter()


class RoomSocket(AsyncWebsocketConsumer):
    """`receive` only notes a message and queues it, so the next one is timed as it arrives.

    One task at a time answers the queue, in order.
    """

    # The hub has one channel for the whole process, so a socket needs none.
    channel_layer_alias = ""
    is_program = False
    player_id: int | None = None
    access_epoch = 0
    version: int | None = None
    _is_open = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.code: str = scope["url_route"]["kwargs"]["code"]
        self._address = (scope.get("client") or [""])[0]
        self._allowance = Allowance(settings.SOCKET_MESSAGES_PER_SECOND, settings.SOCKET_MESSAGE_BURST)
        self._inbox: list[tuple[str | None, bool, Arrival]] = []
        gives_way.set(self.is_program)
        try:
            # A move that arrived before the socket closed is still taken.
            async with asyncio.TaskGroup() as self._tasks:
                await super().__call__(scope, partial(self._until_an_event, receive), send)
        finally:
            self._leave_hub()
            for *_, arrival in self._inbox:
                arrivals.settle(arrival)

    async def _until_an_event(self, receive: Any) -> Any:
        """Channels starts a task to wait for each message, so it is left only the opening and the closing."""
        while (message := await receive())["type"] == "websocket.receive":
            await self.receive(message.get("text"))
            if len(self._inbox) > 1:
                await asyncio.sleep(0)  # Or a flood on this socket would shut out the others.
        return message

    async def dispatch(self, message: Message) -> None:
        """Channels' own would first wait for a thread, to check a connection that we don't use."""
        await getattr(self, get_handler_name(message))(message)

    @property
    def render(self) -> Render:
        raise NotImplementedError

    @property
    def render_own(self) -> Render:
        return self.render

    def identify(self) -> Player | None:
        """Who is calling, or None for an anonymous watcher. Runs in a database thread, and may refuse."""
        raise NotImplementedError

    async def identified(self, player: Player | None) -> None:
        """The caller may see the room, and has yet to be sent its first view."""

    async def connect(self) -> None:
        await self.accept()
        self._answering = self._tasks.create_task(self._open_and_answer())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(self._inbox) < INBOX_SIZE:
            self._inbox.append((text_data, self._allowance.spend(), arrivals.note(self.code)))
        else:
            await self._answer(text_data, False, arrivals.heard_through)
        if self._answering.done():
            self._answering = self._tasks.create_task(self._answer_inbox())

    async def _open_and_answer(self) -> None:
        gives_way.set(True)
        await self._open()
        gives_way.set(self.is_program)
        await self._answer_inbox()

    async def _answer_inbox(self) -> None:
        while self._inbox:
            text, is_allowed, arrival = self._inbox[0]
            await self._answer(text, is_allowed, arrival.at)
            arrivals.settle(arrival)
            self._inbox.pop(0)

    async def _open(self) -> None:
        try:
            player = await in_database(self._admit)
            await self.identified(player)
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

    async def _answer(self, text: str | None, is_allowed: bool, arrived_at: datetime) -> None:
        if not self._is_open:
            return
        reference = None
        try:
            message = _read(text)
            reference = message.get("id") if isinstance(message.get("id"), int | str) else None
            if not is_allowed:
                raise Refusal("too_fast", "That is too many messages. Wait a second and try again.")
            if message.get("type") == "ping":
                await self._answer_ping(message)
            else:
                await self._act(message, arrived_at)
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
            hub.resync(self)
        await self.show('{"type": "pong"}')

    async def _act(self, message: dict[str, Any], arrived_at: datetime) -> None:
        if self.player_id is None:
            raise Refusal("not_seated", "You have no seat in this room.")
        if type(phase := message.get("phase")) is not int:
            raise Refusal("bad_command", "A command must name the phase that it is meant for.")
        await moves.submit(self.code, self.player_id, phase, message, arrived_at)

    async def _refuse(self, reference: object, refusal: Refusal) -> None:
        reply = {"type": "refused", "id": reference, "code": refusal.code, "message": refusal.message}
        await self.send(json.dumps(reply))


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
