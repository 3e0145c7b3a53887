"""Lets a form run to its end, though the browser that sent it has hung up."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[..., Awaitable[None]]

# The event loop keeps only weak references to its tasks.
_running: set[asyncio.Future[None]] = set()


def finishing_forms(pages: Application) -> Application:
    """On a second tap the browser drops its first request, and Django would cancel that one halfway.

    A new guest would then exist without a session. Left to finish, the first request stores its answer,
    and `accounts.submissions` gives that to the second.
    """

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["method"] != "POST":
            return await pages(scope, receive, send)
        has_whole_body = False

        async def receive_body_only() -> Any:
            nonlocal has_whole_body
            if has_whole_body:
                # Django waits here for a disconnect, and stops waiting once it has answered.
                await asyncio.Future()
            message = await receive()
            has_whole_body = not message.get("more_body")
            return message

        request = asyncio.ensure_future(pages(scope, receive_body_only, send))
        _running.add(request)
        request.add_done_callback(_running.discard)
        # Daphne cancels an application ten seconds after its client has gone.
        return await asyncio.shield(request)

    return application
