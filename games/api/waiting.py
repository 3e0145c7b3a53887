"""A long poll is one more viewer on the hub, so while it waits it costs no query."""

import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from pydantic_core import to_json

from accounts.models import Player
from games.api.errors import TryLater
from games.rooms.live.hub import Render, hub
from games.rules.room import RoomView


def view_json(view: RoomView[Any]) -> str:
    return to_json(view).decode()


class _Waiter:
    is_program = True

    def __init__(self, code: str, agent: Player, after: int) -> None:
        self.code, self.access_epoch = code, agent.access_epoch
        self.player_id: int | None = agent.pk
        self.version: int | None = None
        self.frame: str | None = None
        self.woken = asyncio.Event()
        self._after = after

    @property
    def render(self) -> Render:
        return view_json

    render_own = render

    async def show(self, frame: str) -> None:
        if self.version != self._after:
            self.frame = frame
            self.woken.set()

    async def evict(self) -> None:
        self.frame = None
        self.woken.set()


async def changed_view(code: str, agent: Player, after: int, seconds: float) -> str | None:
    """The view as JSON, once its version isn't `after`. None if time ran out, or the hub turned us away."""
    if len(hub.players.get(agent.pk, ())) >= settings.SOCKETS_PER_PLAYER:
        raise TryLater("too_many_sockets", "You have too many sockets and long polls open.", 1)
    waiter = _Waiter(code, agent, after)
    hub.add(waiter)
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(waiter.woken.wait(), seconds)
    finally:
        hub.remove(waiter)
    return waiter.frame
