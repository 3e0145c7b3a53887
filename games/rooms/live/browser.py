from functools import partial

from accounts.models import Player
from accounts.visitors import player_of
from games.rooms import presence
from games.rooms.live.background import in_turn
from games.rooms.live.hub import Render
from games.rooms.live.socket import RoomSocket
from games.rooms.web.screens import browser_frame, own_frame


class BrowserSocket(RoomSocket):
    """Knows its player by the session cookie, and is sent HTML."""

    @property
    def render(self) -> Render:
        return browser_frame

    @property
    def render_own(self) -> Render:
        return own_frame

    def identify(self) -> Player | None:
        return player_of(self.scope["user"], self.scope["session"])  # type: ignore[arg-type]

    async def identified(self, player: Player | None) -> None:
        if player:
            await in_turn(self.code, partial(presence.page_opened, self.code, player.pk))
