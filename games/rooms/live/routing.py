from django.urls import path

from games.rooms.live.browser import BrowserSocket

websocket_urlpatterns = [path("ws/rooms/<slug:code>/", BrowserSocket.as_asgi())]  # type: ignore[arg-type]
