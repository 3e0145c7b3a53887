"""Tells every web process that a room or a topic changed. A push is only a hint: readers also check."""

import asyncio
import logging
import uuid
from collections.abc import Callable, Sequence
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.dispatch import receiver

from games.rooms.live.background import spawn
from games.rooms.news import Push, announced
from games.rooms.threads import background_loop

logger = logging.getLogger(__name__)

GROUP = "rooms"
SEND_SECONDS = 2
# Another process needs to hear of a sealed move only for the mover's second tab, so these go in batches.
SEAT_NEWS_SECONDS = 0.2
_ORIGIN = uuid.uuid4().hex


_loop: asyncio.AbstractEventLoop | None = None
_handlers: set[Callable[[Push], None]] = set()
_outboxes: dict[asyncio.AbstractEventLoop, set[Push]] = {}


def receive_with(handler: Callable[[Push], None]) -> None:
    """Have `handler` called on this event loop with every push, from this process or another."""
    global _loop
    _loop = asyncio.get_running_loop()
    _handlers.add(handler)


@receiver(announced)
def send(pushes: Sequence[Push], **_: Any) -> None:
    """This never waits and never fails, so trouble with Redis can't cost anyone a move."""
    if _loop and not _loop.is_closed():
        _loop.call_soon_threadsafe(_deliver, pushes)
    elif settings.REDIS_URL:
        background_loop().call_soon_threadsafe(tell_other_processes, *pushes)


def _deliver(pushes: Sequence[Push]) -> None:
    tell_other_processes(*pushes)
    _handle(pushes)


def _handle(pushes: Sequence[Push]) -> None:
    for push in pushes:
        for handler in _handlers:
            handler(push)


def tell_other_processes(*pushes: Push) -> None:
    """Call this on the event loop."""
    for push in pushes if settings.REDIS_URL else ():
        _post(push)


def _post(push: Push) -> None:
    loop = asyncio.get_running_loop()
    outbox = _outboxes.setdefault(loop, set())
    if push.room is None or push.player is None:
        loop.call_soon(_send_outbox)
    elif not outbox:
        loop.call_later(SEAT_NEWS_SECONDS, _send_outbox)
    outbox.add(push)


def _send_outbox() -> None:
    if outbox := _outboxes.pop(asyncio.get_running_loop(), None):
        spawn(_publish(list(outbox)))


async def _publish(pushes: list[Push]) -> None:
    layer = get_channel_layer()
    assert layer
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await layer.group_send(GROUP, {"type": "push", "origin": _ORIGIN, "pushes": pushes})
    except Exception as error:
        logger.warning("A push was lost: %r", error)


async def listen() -> None:
    """Hand other processes' pushes to this one's handlers, for as long as the channel layer lasts."""
    layer = get_channel_layer()
    assert layer
    channel = await layer.new_channel()
    await layer.group_add(GROUP, channel)
    while True:
        message = await layer.receive(channel)
        if message["origin"] != _ORIGIN:
            _handle([Push(*push) for push in message["pushes"]])
