"""Two ways to follow one room. After Unreachable, either starts afresh, with nothing queued."""

import json
import time
from contextlib import ExitStack
from typing import Any, Protocol

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from games.client.http import Client, adapter, message_of
from games.client.retrying import Unreachable
from games.client.wire import Command, View

HEARTBEAT_SECONDS = 10
TOO_FAST_SECONDS = 1


class Link(Protocol):
    def next_view(self) -> View:
        """The latest view, waiting if there is none since the last call."""

    def send(self, phase: int, command: Command) -> None:
        """Returns once the command is committed."""

    def close(self) -> None: ...


class LongPolls:
    _unread: View | None
    _version: int

    def __init__(self, client: Client, code: str) -> None:
        self._client, self._code = client, code
        self.close()

    def next_view(self) -> View:
        view, self._unread = self._unread, None
        view = view or self._client.next_view(self._code, self._version)
        self._version = view.version
        return view

    def send(self, phase: int, command: Command) -> None:
        self._unread = self._client.act(self._code, phase, command)

    def close(self) -> None:
        self._unread = None
        self._version = -1


class Socket:
    _connection: ClientConnection | None
    _unread: dict[str, Any] | None
    _version: int | None

    def __init__(self, client: Client, code: str) -> None:
        self._url = f"{client.url.replace('http', 'ws', 1)}/api/v1/rooms/{code}/socket"
        self._headers, self._refusal = client.headers, client.refusal
        self._opened = ExitStack()
        self.close()

    def next_view(self) -> View:
        while self._unread is None:
            if (frame := self._receive())["type"] == "refused":
                raise self._refusal(frame["code"], frame["message"])
        while self._receive_within(0):
            pass
        view: View = adapter(View).validate_python(self._unread)
        self._unread = None
        return view

    def send(self, phase: int, command: Command) -> None:
        while True:
            self._write(message_of(phase, command))
            # One command is out at a time, so the next answer is to this one.
            while (answer := self._receive())["type"] not in ("ack", "refused"):
                pass
            if answer["type"] == "ack":
                return
            if answer["code"] != "too_fast":
                raise self._refusal(answer["code"], answer["message"])
            time.sleep(TOO_FAST_SECONDS)

    def close(self) -> None:
        self._opened.close()
        self._connection = self._unread = self._version = None

    def _receive(self) -> dict[str, Any]:
        if frame := self._receive_within(HEARTBEAT_SECONDS):
            return frame
        self._write({"type": "ping", "version": self._version})
        if frame := self._receive_within(HEARTBEAT_SECONDS):
            return frame
        raise Unreachable("The socket went silent.")

    def _receive_within(self, seconds: float) -> dict[str, Any] | None:
        connection = self._connect()
        try:
            frame: dict[str, Any] = json.loads(connection.recv(seconds))
        except TimeoutError:
            return None
        except (OSError, WebSocketException) as error:
            raise Unreachable("The socket closed.") from error
        if frame["type"] == "view":
            self._unread, self._version = frame["view"], frame["view"]["version"]
        return frame

    def _write(self, message: dict[str, Any]) -> None:
        try:
            self._connect().send(json.dumps(message))
        except (OSError, WebSocketException) as error:
            raise Unreachable("The socket closed.") from error

    def _connect(self) -> ClientConnection:
        if self._connection is None:
            try:
                # With no limit on the queue, pings are still answered while a slow strategy thinks.
                self._connection = self._opened.enter_context(
                    connect(self._url, additional_headers=self._headers, max_queue=None)
                )
            except (OSError, WebSocketException) as error:
                raise Unreachable(f"The socket can't be opened ({error}).") from error
        return self._connection
