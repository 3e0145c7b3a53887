"""Drives the system's Firefox and WebKit, which Playwright can't: it needs builds of its own.

Both take WebDriver's commands. WebKit takes them over HTTP. Firefox takes them over Marionette, its own
protocol, which saves installing geckodriver. See https://firefox-source-docs.mozilla.org/remote/marionette/.
"""

import json
import os
import shutil
import socket
import time
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from django.conf import settings
from django.test import Client

from config.stack.process import HOST, Process, free_port
from tests.support.browser import FINISH_ANIMATIONS, NO_TAP_GUARD
from tests.support.eventually import PATIENCE_SECONDS

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER = "\ue007"
# The method and path of each command, by its name in Marionette.
ROUTES = {
    "Navigate": ("POST", "url"),
    "ExecuteScript": ("POST", "execute/sync"),
    "ElementClick": ("POST", "element/{id}/click"),
    "ElementClear": ("POST", "element/{id}/clear"),
    "ElementSendKeys": ("POST", "element/{id}/value"),
    "AddCookie": ("POST", "cookie"),
    "DeleteAllCookies": ("DELETE", "cookie"),
    "SetWindowRect": ("POST", "window/rect"),
}
# No name resolves, and everything that would call home is off.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.blocklist.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "telemetry.fog.test.localhost_port": -1,
    "browser.safebrowsing.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.region.network.url": "",
    "browser.search.update": False,
    "browser.newtabpage.enabled": False,
    "browser.topsites.contile.enabled": False,
    "browser.startup.page": 0,
    "browser.startup.homepage_override.mstone": "ignore",
    "dom.push.connection.enabled": False,
}
# A page's errors are kept in its tab's storage, so that they outlast the page.
FIND = f"""
    const [selector, text] = arguments;
    if (document.readyState !== "complete") return null;
    if (!document.documentElement.dataset.watched) {{
        document.documentElement.dataset.watched = "yes";
        const note = (error) => sessionStorage.errors = `${{sessionStorage.errors ?? ""}}${{error}}\\n`;
        addEventListener("error", (event) => note(event.message));
        addEventListener("unhandledrejection", (event) => note(event.reason));
        addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
        {NO_TAP_GUARD}
    }}
    return [...document.querySelectorAll(selector)].find((element) =>
        element.checkVisibility() && element.textContent.replace(/\\s+/g, " ").includes(text)) ?? null;
"""


class DriverError(Exception):
    pass


class Tab:
    """Finds an element by a CSS selector and some of its text, and waits until it is there."""

    def __init__(self, send, base_url):
        self.send, self.base_url = send, base_url

    def goto(self, path):
        self.send("Navigate", url=self.base_url + path)

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def log_in(self, user):
        client = Client()
        client.force_login(user)
        self.goto("/accounts/login/")
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key, "path": "/"}
        self.send("AddCookie", cookie=cookie)

    def see(self, selector, text=""):
        self._act(selector, text, lambda element: None)

    def click(self, selector, text=""):
        def click(element):
            # WebDriver does not wait for a moving element to stop, and would miss it.
            self.run(f"({FINISH_ANIMATIONS})()")
            # WebDriver would scroll it only to the window's edge, where a dock may cover it.
            self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", element)
            self.send("ElementClick", id=element[ELEMENT])

        self._act(selector, text, click)

    def fill(self, selector, keys):
        def fill(element):
            self.send("ElementClear", id=element[ELEMENT])
            self.send("ElementSendKeys", id=element[ELEMENT], text=keys)

        self._act(selector, "", fill)

    def leave(self):
        """Forget the visitor, and return the errors that their pages raised."""
        errors = self.run("const errors = sessionStorage.errors; sessionStorage.clear(); return errors")
        self.run("localStorage.clear()")
        self.send("DeleteAllCookies")
        self.send("Navigate", url="about:blank")
        return errors

    def _act(self, selector, text, action):
        __tracebackhide__ = True
        deadline, problem = time.monotonic() + PATIENCE_SECONDS, "It never appeared."
        while time.monotonic() < deadline:
            try:
                if element := self.run(FIND, selector, text):
                    return action(element)
            except DriverError as error:  # The page was changing.
                problem = error
            time.sleep(0.05)
        pytest.fail(f"{selector} {text!r}: {problem}\n{self.run('return document.body.innerText')}")


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed: `apt install firefox-esr`.")
    port = free_port()
    preferences = FIREFOX_PREFERENCES | {"marionette.port": port}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (folder / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    # With the first of these, Firefox would sooner crash than connect to another machine.
    env = {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_CRASHREPORTER_DISABLE": "1"}
    with (
        _running("firefox", command, folder, env, lambda: "Listening on port" in _log(folder, "firefox")),
        socket.create_connection((HOST, port), timeout=2 * PATIENCE_SECONDS) as connection,
        connection.makefile("rb") as replies,
    ):

        def receive():
            length = b"".join(iter(lambda: replies.read(1).strip(b":"), b""))
            return json.loads(replies.read(int(length)))

        def send(command, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            if error:
                raise DriverError(f"{error['error']}: {error['message']}")
            return result and result.get("value")

        receive()  # Its greeting.
        send("NewSession")
        yield send


@contextmanager
def webkit(folder):
    """WebKitGTK's small browser, which calls no service of its own, on a virtual screen."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit's driver is not installed: `apt install webkit2gtk-driver xvfb`.")
    port = free_port()
    with ExitStack() as running:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]

        def display():
            return next(filter(str.isdigit, _log(folder, "xvfb").splitlines()), None)

        running.enter_context(_running("xvfb", screen, folder, {}, display))
        env = {
            "DISPLAY": f":{display()}",
            "GIO_USE_PROXY_RESOLVER": "dummy",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        client = httpx.Client(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=2 * PATIENCE_SECONDS)
        http = running.enter_context(client)

        def answers():
            with socket.socket() as probe:
                return probe.connect_ex((HOST, port)) == 0

        driver = ["WebKitWebDriver", f"--host={HOST}", f"--port={port}"]
        running.enter_context(_running("webkit", driver, folder, env, answers))

        def call(method, path, body):
            response = http.request(method, path, json=body if method == "POST" else None)
            value = response.json()["value"]
            if response.is_error:
                raise DriverError(f"{value['error']}: {value.get('message')}")
            return value

        session = call("POST", "/session", {"capabilities": {}})["sessionId"]

        def send(command, id=None, **parameters):
            method, path = ROUTES[command]
            return call(method, f"/session/{session}/{path.format(id=id)}", parameters)

        yield send


@contextmanager
def _running(name, command, folder, env, is_ready):
    """With a home of its own, and none of the caller's proxies or desktop."""
    alone = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    alone |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "DBUS_SYSTEM_BUS_ADDRESS": "disabled:"}
    process = Process(name, command, log=folder / f"{name}.log", is_ready=is_ready, env=alone | env).start()
    try:
        yield
    finally:
        process.stop()


def _log(folder, name):
    return (folder / f"{name}.log").read_text(errors="replace")
