"""A browser's socket in this process, for tests that compare frames."""

from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import AnonymousUser

from games.rivals import sockets
from games.rooms.live.routing import websocket_urlpatterns

PATIENCE = 30


class Socket(WebsocketCommunicator):
    def __init__(self, code, player=None, path=None):
        routes = URLRouter(websocket_urlpatterns + sockets.websocket_urlpatterns)
        super().__init__(routes, path or f"/ws/rooms/{code}/")
        self.scope.update(user=player.user if player else AnonymousUser(), session={})

    async def __aenter__(self):
        await self.connect(PATIENCE)
        return self

    async def __aexit__(self, *_):
        await self.disconnect(timeout=PATIENCE)

    async def next(self, *types):
        while True:
            message = await self.receive_json_from(PATIENCE)
            if not types or message["type"] in types:
                return message

    async def ask(self, **command):
        await self.send_json_to({"id": 1, **command})
        return await self.next("ack", "refused", "pong")
