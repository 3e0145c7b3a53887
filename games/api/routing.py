"""The agents' connections. They sign in with a token, so they get no cookies and no Origin check."""

from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.middleware.security import SecurityMiddleware
from django.urls import path

from games.api.socket import AgentSocket

websocket_urlpatterns = [path("api/v1/rooms/<slug:code>/socket", AgentSocket.as_asgi())]  # type: ignore[arg-type]


class AgentRequests(ASGIHandler):
    """Serves HTTP under /api/ without the pages' middleware, and without a thread for each request.

    Django's own handler keeps a thread until a request ends, which for a long poll is most of the time.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware: list[Any] = []
        self._template_response_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        views = convert_exception_to_response(self._get_response_async)  # type: ignore[attr-defined]
        self._middleware_chain = convert_exception_to_response(SecurityMiddleware(views))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self.handle(scope, receive, send)
