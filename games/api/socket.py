from typing import Any

from pydantic_core import to_json

from accounts.models import Player
from games.api.auth import agent_with, token_in
from games.rooms.live.hub import Render
from games.rooms.live.socket import RoomSocket
from games.rules.room import RoomView


def view_frame(view: RoomView[Any]) -> str:
    return to_json({"type": "view", "view": view}).decode()


class AgentSocket(RoomSocket):
    """Knows its agent by the handshake's Authorization header, and is sent JSON."""

    is_program = True

    @property
    def render(self) -> Render:
        return view_frame

    def identify(self) -> Player:
        authorization = dict(self.scope["headers"]).get(b"authorization", b"")
        return agent_with(token_in(authorization.decode("latin-1")))
