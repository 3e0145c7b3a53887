"""The `browse` fixture, and checks on the pages that it opens."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from tests.support import chromium
from tests.support.event_loop import confined_playwright

TIMEOUT_MS = 30_000
PHONE_WIDTH = 600
FINISH_ANIMATIONS = """() => document.getAnimations()
    .filter(animation => animation.effect.getComputedTiming().endTime < Infinity)
    .forEach(animation => animation.finish())"""
NEXT_TEXT = """(element, timeout) => ({ text: new Promise((resolve) => {
    new MutationObserver(() => resolve(element.textContent)).observe(element, { childList: true });
    setTimeout(resolve, timeout);
}) })"""

NO_TAP_GUARD = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("#tap-guard > * { display: none }");
    document.adoptedStyleSheets.push(sheet);
}"""


class Visitors:
    """Each call opens a page in a context of its own: another person, with other cookies."""

    def __init__(self, browser, base_url):
        self.browser, self.base_url = browser, base_url
        self.contexts, self.errors, self.allowed = [], [], []

    def __call__(self, width=1280, height=None, *, user=None, allow=(), tap_guard=False, **context_options):
        """`user` starts logged in. Other options go to Playwright's `new_context`, such as `color_scheme`.

        A test clicks faster than a person, and would wait for the double-tap guard at each step. So the
        guard is off unless `tap_guard` is set. See `tests.support.taps`.
        """
        options = {"base_url": self.base_url, **context_options}
        viewport = {"width": width, "height": height or (740 if width < PHONE_WIDTH else 800)}
        context = self.browser.new_context(viewport=viewport, **options)
        self.contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        if not tap_guard:
            context.add_init_script(NO_TAP_GUARD)
        context.on("console", self._note_console)
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error.message))
        self.allow(*[allow] if isinstance(allow, str) else allow)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies(
                [{"name": name, "value": client.session.session_key, "url": options["base_url"]}]
            )
        return context.new_page()

    def allow(self, *patterns):
        """Expect console errors that match these regular expressions, on any page of this test."""
        self.allowed += patterns

    def unexpected_errors(self):
        return [error for error in self.errors if not any(re.search(ok, error) for ok in self.allowed)]

    def close(self):
        for context in self.contexts:
            context.close()

    def _note_console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")


@pytest.fixture(scope="session")
def chromium_browser():
    expect.set_options(timeout=TIMEOUT_MS)
    with confined_playwright() as playwright:
        # No name resolves, so neither a page nor Chromium itself can reach past this machine.
        rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=chromium.program(), args=[rules, "--no-proxy-server", "--disable-quic"]
        )
        yield browser
        browser.close()


@pytest.fixture
def browse(request, chromium_browser):
    """`browse(width=375)` gives a page. With `site` or `production_site`, `page.goto("/")` goes there."""
    sites = [name for name in ("site", "production_site") if name in request.fixturenames]
    visitors = Visitors(chromium_browser, request.getfixturevalue(sites[0]).url if sites else None)
    yield visitors
    visitors.close()
    if errors := visitors.unexpected_errors():
        pytest.fail("The browser reported errors:\n" + "\n".join(errors), pytrace=False)


def assert_accessible(page):
    """No violation of axe-core's rules, judged on the page as it looks once it has come to rest."""
    __tracebackhide__ = True
    page.evaluate(FINISH_ANIMATIONS)
    # Preloading fetches style sheets again, for rules that are off by default.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    if results.violations_count:
        pytest.fail(f"{page.url}\n{results.generate_report()}")


def connected(page):
    expect(page.locator("#room")).to_have_attribute("data-connection", "live")


def enter(page, url):
    """Open a room, and wait for its socket."""
    page.goto(url)
    connected(page)


def copy_with(button):
    """It says "Copied" for too short a time for a slow machine to be sure of looking."""
    watch = button.evaluate_handle(NEXT_TEXT, TIMEOUT_MS)
    button.click()
    assert watch.evaluate("watch => watch.text") == "Copied"
