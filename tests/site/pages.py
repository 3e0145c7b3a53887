"""Finds a page of every kind on a filled site, by following its links as several visitors."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from threading import Thread
from urllib.parse import urldefrag, urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client, RequestFactory
from django.urls import Resolver404, resolve
from django.views.i18n import JavaScriptCatalog

LINK = re.compile(r'<a\s[^>]*?href="([^"]*)"')
EXTENDS = re.compile(r'{% extends "([^"]+)"')
# Django's own pages for an object, which are the same for every model.
STOCK_ADMIN = re.compile(r"^admin/.*/(history|delete)/$")


@dataclass(frozen=True)
class Page:
    path: str
    html: str
    templates: frozenset[str]


def page_templates():
    """Every template that is a whole page: one that builds on a page's frame, and that none builds on."""
    root = Path(settings.TEMPLATES[0]["DIRS"][0])
    found = {str(path.relative_to(root)): EXTENDS.search(path.read_text()) for path in root.rglob("*.html")}
    parents = {name: match[1] for name, match in found.items() if match}

    def is_page(name):
        return (
            name == "base.html" or name.startswith("admin/") or (name in parents and is_page(parents[name]))
        )

    frames = {parent for name, parent in parents.items() if parent != name}
    return {name for name in parents if is_page(name)} - frames


class Pages:
    """Keeps one page for each route and set of templates, and each that was asked for by its path."""

    def __init__(self):
        self.kept = {}

    def __iter__(self):
        return iter(self.kept.values())

    def templates(self):
        return {name for page in self for name in page.templates}

    def add(self, client, path, form=None):
        """Keep the page at `path`, or the one that posting `form` there leads to."""
        reply = client.get(path, follow=True) if form is None else client.post(path, form, follow=True)
        self.kept[len(self.kept)] = page = _page(reply)
        return page

    def add_rendered(self, template, html):
        self.kept[template] = Page("/", html, frozenset([template]))

    def crawl(self, client, *paths):
        """Follow links from these pages, to one address of each route."""
        queue, routes = list(paths), {None}
        for path in queue:
            reply = client.get(path, follow=True)
            if reply.streaming or b"<html" not in reply.content:
                continue
            page = _page(reply)
            # The admin's lists and forms are laid out alike, whatever their model.
            route = None if page.path.startswith("/admin/") else _route(page.path)
            self.kept.setdefault((route, page.templates), page)
            for link in LINK.findall(page.html):
                link = urldefrag(urljoin(page.path, unescape(link))).url
                if link.startswith("/") and (route := _route(link)) not in routes:
                    routes.add(route)
                    queue.append(link)


class _Replay(BaseHTTPRequestHandler):
    def do_GET(self):
        path, kind, body = urlsplit(self.path).path, "text/html; charset=utf-8", b""
        is_page = self.headers["Sec-Fetch-Mode"] == "navigate"
        if is_page:
            body = self.server.page.html.encode()
        elif path.startswith("/static/"):
            kind, body = guess_type(path)[0], Path(finders.find(path.removeprefix("/static/"))).read_bytes()
        elif path == "/admin/jsi18n/":
            kind, body = "text/javascript", JavaScriptCatalog.as_view()(RequestFactory().get("/")).content
        self.send_response(200 if body else 204)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store" if is_page else "max-age=3600")
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.send_response(204)
        self.end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def replaying():
    """A server that answers every visit with its `page`, so that a page is seen as it was when fetched."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Replay) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever).start()
        try:
            yield server
        finally:
            server.shutdown()


def visitor(user=None):
    client = Client()
    if user:
        client.force_login(user)
    return client


def _page(reply):
    templates = frozenset(template.name for template in reply.templates if template.name)
    return Page(reply.wsgi_request.get_full_path(), reply.text, templates)


def _route(path):
    try:
        return STOCK_ADMIN.sub(r"\1", resolve(urlsplit(path).path).route)
    except Resolver404:
        return None
