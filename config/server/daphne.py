"""Daphne, with limits on what a client may send or leave unread. Importing it installs Twisted's reactor."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from daphne.server import Server  # isort: skip
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from config import interpreter
from config.asgi import application

BACKLOG = 1024
OPEN_FILES = 65_536
# Hanging up on a browser that is still uploading would hide the refusal from it.
LINGER_SECONDS = 5
# Well under the 60 s after which nginx, by default, closes a connection on which nothing has been sent.
PING_SECONDS = 25
MAX_UNREAD_BYTES = 2**20
SWITCH_SECONDS = 0.001


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Twisted stores a whole body before the application hears of it, so the limit has to act here."""

    received = 0
    refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length is not None and length > settings.MAX_REQUEST_BYTES:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > settings.MAX_REQUEST_BYTES:
            self.refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def refuse(self) -> None:
        if self.refused:
            return
        self.refused = True
        body = f"That is too large. The most you can send is {settings.MAX_REQUEST_BYTES // 2**20} MB.\n"
        self.requestHeaders.removeHeader(b"Expect")
        self.transport.write(
            "HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        asyncio.get_event_loop().call_later(LINGER_SECONDS, self.transport.loseConnection)


class LimitedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Twisted keeps whatever a client has not read, so one that stops reading is dropped at a limit.

    Twisted tells a registered producer when its buffer fills, and when it is empty again.
    """

    # Bytes sent since the buffer filled, or None while the client keeps up.
    backlog: int | None = None

    def onOpen(self) -> None:
        super().onOpen()
        self.unregisterProducer()  # The HTTP channel that this connection began as.
        self.registerProducer(self, streaming=True)

    def pauseProducing(self) -> None:
        self.backlog = self.backlog or 0

    def resumeProducing(self) -> None:
        self.backlog = None

    def stopProducing(self) -> None:
        """The connection is gone, which `onClose` deals with."""

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        if self.backlog is not None:
            self.backlog += len(data)
            if self.backlog > MAX_UNREAD_BYTES:
                self.dropConnection(abort=True)
                return
        super().sendData(data, *args, **kwargs)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        """A page can close between the start of a push and its sending, which is no fault."""
        if self.state == self.STATE_OPEN:
            super().sendMessage(*args, **kwargs)


def run(host: str, port: int, on_ready: Callable[[], None]) -> bool:
    """Serve until Ctrl-C or SIGTERM, calling `on_ready` on the event loop. False if it could not listen."""

    def listening() -> None:
        factory = server.http_factory
        factory.buildProtocol = partial(_limited_channel, factory.buildProtocol)
        # Tell a client that broke a limit why it is being closed, rather than just hanging up.
        server.ws_factory.failByDrop = False
        server.ws_factory.protocol = LimitedSocket
        asyncio.get_event_loop().call_soon(on_ready)

    _allow_many_sockets()
    interpreter.tune(SWITCH_SECONDS)
    interface = host.replace(":", r"\:")
    server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
        websocket_max_frame_size=settings.MAX_SOCKET_FRAME_BYTES,
        websocket_max_message_size=settings.MAX_SOCKET_MESSAGE_BYTES,
        ping_interval=PING_SECONDS,
        ready_callable=listening,
        server_name="burncard",
    )
    server.run()
    return not server.abort_start


def _limited_channel(build: Callable[[Any], Any], address: Any) -> Any:
    channel = build(address)
    channel.requestFactory = LimitedRequest
    return channel


def _allow_many_sockets() -> None:
    """Each player holds a file descriptor, and the usual allowance is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
