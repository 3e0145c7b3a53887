"""The agents' connections. They sign in with a token, so they get no cookies and no Origin check."""

import re
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from django.middleware.security import SecurityMiddleware
from django.urls import path, resolve

from games.api.socket import AgentSocket
from games.rooms.live.arrivals import arrivals
from games.rooms.live.background import gives_way

websocket_urlpatterns = [path("api/v1/rooms/<slug:code>/socket", AgentSocket.as_asgi())]  # type: ignore[arg-type]


_COMMANDS = re.compile(r"/api/v1/rooms/(\w{1,32})/commands")


class AgentRequests(ASGIHandler):
    """Serves HTTP under /api/ without the pages' middleware, and without a thread for each request.

    Django's own handler keeps a thread until a request ends, which for a long poll is most of the time.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        gives_way.set(True)
        if not (command := _COMMANDS.fullmatch(scope["path"])):
            await self.handle(scope, receive, send)
            return
        # Noted here, because even checking the token can wait on the database until the deadline has passed.
        arrival = arrivals.note(command[1])
        try:
            await self.handle(scope | {"arrived_at": arrival.at}, receive, send)
        finally:
            arrivals.settle(arrival)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await _secured_view(request)
        return response


async def _view(request: HttpRequest) -> Any:
    match = resolve(request.path_info)
    return await match.func(request, **match.kwargs)


_secured_view: Any = convert_exception_to_response(SecurityMiddleware(convert_exception_to_response(_view)))
