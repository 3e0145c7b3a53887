from datetime import UTC, datetime
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace

import httpx
import pytest

from games.notices import posting, telling
from tests.notices.kinds import ASKED, DAILY, MOVE, NEWS
from tests.support.play import member


@pytest.fixture(autouse=True)
def _kinds(monkeypatch, settings):
    settings.SITE_URL = "https://play.example.test"
    for kind in (NEWS, MOVE, ASKED, DAILY):
        monkeypatch.setitem(telling.kinds, kind.key, kind)


@pytest.fixture
def ana(db):
    return member("Ana Lopez")


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC))
    return time_machine


class StandIn(BaseHTTPRequestHandler):
    """Any outside service. `server.replies` maps a host to a status, a (status, headers) pair or "hang"."""

    def do_POST(self):
        host, body = self.headers["Host"], self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append(SimpleNamespace(host=host, path=self.path, headers=self.headers, body=body))
        reply = self.server.replies.get(host, 201)
        if reply == "hang":
            self.server.finished.wait()
        elif reply != "hang up":
            status, headers = reply if isinstance(reply, tuple) else (reply, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *args):
        pass


@pytest.fixture
def services(monkeypatch):
    """Every post, whatever its address, reaches only this server on loopback."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    server.posts, server.replies, server.finished = [], {}, Event()

    class ToLoopback(httpx.AsyncHTTPTransport):
        async def handle_async_request(self, request):
            request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.server_port)
            return await super().handle_async_request(request)

    client = partial(httpx.AsyncClient, trust_env=False)
    monkeypatch.setattr(
        httpx, "AsyncClient", lambda **given: client(transport=ToLoopback(verify=False), **given)
    )
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.finished.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 1)
