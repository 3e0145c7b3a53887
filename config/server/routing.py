"""Sends each connection to the pages, the browsers' sockets or the agents' sockets."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from accounts.doors import is_kept_out
from accounts.this_site import this_site, was_members_only
from accounts.visitors import player_of
from config.postgres import limits
from games.api import routing as api_routing
from games.events import socket as event_socket
from games.groups import socket as group_socket
from games.rivals import sockets as rival_sockets
from games.rooms.live import routing as room_routing
from games.rooms.live import runtime
from games.rooms.live.socket import RECONNECT

Scope = dict[str, Any]
Application = Callable[..., Awaitable[None]]

AGENTS_PREFIX = "/api/"


def site(pages: Application) -> Application:
    limits.enforce()
    deny: Application = WebsocketDenier.as_asgi()
    unknown = re_path("", cast(Any, deny))
    browser_routes: list[Any] = [
        *room_routing.websocket_urlpatterns,
        *group_socket.websocket_urlpatterns,
        *event_socket.websocket_urlpatterns,
        *rival_sockets.websocket_urlpatterns,
        unknown,
    ]
    agent_routes: list[Any] = [*api_routing.websocket_urlpatterns, unknown]
    browsers = with_user(unless_kept_out(URLRouter(browser_routes), deny))
    agents: Application = URLRouter(agent_routes)
    agent_requests: Application = api_routing.AgentRequests()

    def choose(scope: Scope) -> Application:
        if scope["type"] != "websocket":
            return agent_requests if scope["path"].startswith(AGENTS_PREFIX) else pages
        if scope["path"].startswith(AGENTS_PREFIX):
            return agents
        return browsers if is_same_origin(scope) else deny

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        # Daphne has no start-up event, so under plain `daphne` the first connection starts the clock.
        runtime.start()
        scope = from_behind_proxies(scope)
        await choose(scope)(scope, receive, send)

    return application


def with_user(sockets: Application) -> Application:
    """No socket changes its session, so what it sends skips the middleware that would look for a change."""

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        stack: Any = AuthMiddlewareStack(cast(Any, lambda scope, receive, _: sockets(scope, receive, send)))
        await stack(scope, receive, send)

    return application


def unless_kept_out(sockets: Application, deny: Application) -> Application:
    """Guards every browser's socket on a members-only site."""

    def is_outsider(scope: Scope) -> bool:
        return this_site().members_only and is_kept_out(player_of(scope["user"], scope["session"]))

    async def application(scope: Scope, receive: Any, send: Any) -> None:
        was_checked, is_closed = was_members_only(), False

        async def send_unless_the_site_has_closed(message: dict[str, Any]) -> None:
            nonlocal is_closed
            if is_closed:
                return
            if message["type"] == "websocket.send" and was_members_only() and not was_checked:
                is_closed, message = True, {"type": "websocket.close", "code": RECONNECT}
            await send(message)

        is_denied = await database_sync_to_async(is_outsider)(scope)
        await (deny if is_denied else sockets)(scope, receive, send_unless_the_site_has_closed)

    return application


def is_same_origin(scope: Scope) -> bool:
    """Browsers send cookies with any page's socket, so the page must be ours, down to the port."""
    host, origin = _header(scope, b"host").lower(), _header(scope, b"origin").lower()
    schemes = ("https",) if settings.HTTPS else ("http", "https")
    return origin in [f"{scheme}://{host}" for scheme in schemes] and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )


def from_behind_proxies(scope: Scope) -> Scope:
    """Each of our proxies adds an address to X-Forwarded-For. Whatever comes before them, anyone wrote."""
    proxies = settings.ALLAUTH_TRUSTED_PROXY_COUNT or int(settings.HTTPS)
    addresses = _header(scope, b"x-forwarded-for").replace(",", " ").split()
    return {**scope, "client": [addresses[-proxies], 0]} if 0 < proxies <= len(addresses) else scope


def _header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)
