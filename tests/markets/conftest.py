import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.apps import apps


@pytest.fixture
def subjects(db):
    """The default list, which a test that flushed the database may have taken with it."""
    import_module("games.markets.migrations.0002_tasteless_subjects").add_subjects(apps, None)


class Gamma(BaseHTTPRequestHandler):
    """Gives `server.replies` in turn: a body, a (status, headers) pair, or "hang"."""

    def do_GET(self):
        url = urlsplit(self.path)
        self.server.requests.append((url.path, dict(parse_qsl(url.query))))
        reply = self.server.replies.pop(0)
        if reply == "hang":
            self.server.finished.wait()
            return
        status, headers = reply if isinstance(reply, tuple) else (200, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def gamma(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Gamma) as server:
        server.replies, server.requests, server.finished = [], [], Event()
        settings.LIVE_MARKETS = True
        settings.LIVE_MARKETS_URL = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.finished.set()
        server.shutdown()
