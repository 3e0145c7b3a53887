"""A login provider on loopback. It speaks OpenID Connect, which also covers what Google and Discord need."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

SIGN_UP = "/accounts/3rdparty/signup/"
KEYS = {"client_id": "our-id", "secret": "our-secret"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        match server.faults.get(address.path, address.path):
            case "hang":
                server.released.wait()
            case int(status):
                self.answer(status, {"error": "no"})
            case "/.well-known/openid-configuration":
                ends = {
                    f"{name}_endpoint": f"{server.url}/{name}"
                    for name in ("authorization", "token", "userinfo")
                }
                self.answer(200, {"issuer": server.url, **ends})
            case "/authorization":
                reply = {"error": "access_denied"} if server.person is None else {"code": "the-code"}
                self.answer(
                    302, Location=f"{query['redirect_uri']}?{urlencode(reply | {'state': query['state']})}"
                )
            case "/token":
                sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
                is_right = (sent["code"], sent["client_secret"]) == ("the-code", KEYS["secret"])
                self.answer(200, {"access_token": "the-token"}) if is_right else self.answer(400)
            case "/userinfo" if self.headers["Authorization"] == "Bearer the-token":
                self.answer(200, server.person)
            case _:
                self.answer(404)

    do_POST = do_GET

    def answer(self, status, body=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def running_provider():
    """Set `person` to whoever logs in, or None to refuse, and `faults[path]` to a status or "hang"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.faults = f"http://127.0.0.1:{server.server_port}", {}
        server.person = {"sub": "1", "email": "Bea@example.com", "email_verified": True}
        server.released = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()


def oidc_settings(server):
    app = KEYS | {"provider_id": "sso", "name": "Campus", "settings": {"server_url": server.url}}
    return {"openid_connect": {"APPS": [app]}}


def visit(client, name="oidc/sso", query=""):
    """Go to the provider and back. Gives the page that this ends on."""
    page = client.post(f"/accounts/{name}/login/?{query}")
    if "address" not in page.context:
        return page
    address = page.context["address"]
    while not address.startswith("http://testserver/"):
        address = httpx.get(address, trust_env=False).headers["Location"]
    return client.get(address, follow=True)
