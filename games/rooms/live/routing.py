from django.urls import path

from games.rooms.live.browser import BrowserSocket
from games.rooms.live.lobby import LobbySocket

websocket_urlpatterns = [
    path("ws/rooms/<slug:code>/", BrowserSocket.as_asgi()),  # type: ignore[arg-type]
    path("ws/lobby/", LobbySocket.as_asgi()),  # type: ignore[arg-type]
]
