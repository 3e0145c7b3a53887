"""NULs and strange character sets, wherever they are put. It matters most on PostgreSQL."""

import socket
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from websockets.sync.client import connect

from accounts.agents import new_agent
from tests.support.play import guest, member, private_room

SECRET = "a" * 32
FORM = "application/x-www-form-urlencoded"
NUL_COOKIES = 'sessionid="abcdefgh\\000ijkl"; messages="\\000"'
CHARSETS = ["charset=utf-16", "charset=hex", "charset=idna", "charset=unicode_escape", "charset*=x''%41"]
CHARSETS += ["charset*=utf-8''%00"]


def status_of(site, request_line, *headers, body=b""):
    """Written by hand, because HTTP clients won't send most of these."""
    address = urlsplit(site.url)
    lines = [f"{request_line} HTTP/1.1", f"Host: {address.netloc}", f"Content-Length: {len(body)}", *headers]
    with socket.create_connection((address.hostname, address.port), timeout=30) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode("latin-1") + body)
        return int(connection.makefile("rb").readline().split()[1])


def test_a_real_server_answers_each_without_a_fault(site):
    room, token = private_room(guest(), start=False), new_agent(member().user, "Pet")[1]
    cookie, bearer = f"Cookie: csrftoken={SECRET}", f"Authorization: Bearer {token}"
    form = f"csrfmiddlewaretoken={SECRET}&name=Cal"
    assert status_of(site, "GET /", f"Cookie: {NUL_COOKIES}") == 200
    assert (
        status_of(site, "POST /name/", cookie, f"Content-Type: {FORM}; charset=utf8", body=form.encode())
        == 302
    )
    for charset in CHARSETS:
        for kind in FORM, "multipart/form-data; boundary=b", "application/json":
            headers = cookie, bearer, f"Content-Type: {kind}; {charset}"
            for line in "POST /name/", "GET /join/?code=%41", "POST /api/v1/rooms", "POST /api/v1/nothing":
                assert status_of(site, line, *headers, body=form.encode("utf-16")) < 500, (line, headers)
    for path in "/%00", "/static/%00", "/%ff", "/api/v1/rooms?game=%00", "/accounts/confirm-email/%00/":
        assert status_of(site, f"GET {path}", bearer) < 500, path
    for header in "Cookie", "Referer", "Origin", "Authorization", "X-Forwarded-For", "Accept":
        for path in "/", "/api/v1/me":
            assert status_of(site, f"GET {path}", f"{header}: a\x00\xff") < 500, header

    address = f"{site.socket_url}/ws/rooms/{room.code}/"
    with connect(address, origin=site.url, additional_headers={"Cookie": NUL_COOKIES}, proxy=None) as watcher:
        assert watcher.recv(30)
    assert "Traceback" not in site.web.output()


@pytest.mark.parametrize(
    "address",
    ["rooms/room/?q=%00", "rooms/room/%00/change/", "rooms/room/?game=%00", "markets/market/?category=%00"],
)
def test_a_nul_in_an_address_matches_nothing(admin_client, address):
    assert admin_client.get(f"/admin/{address}", follow=True).status_code == 200


def test_a_form_with_a_nul_or_in_utf16_is_refused_with_the_reason(admin_client):
    page = admin_client.post("/admin/auth/group/add/", {"name": "a\x00"})
    assert (page.status_code, "NUL character" in page.text) == (400, True)
    page = admin_client.post("/admin/auth/group/add/", "name=a", f"{FORM}; charset=utf-16")
    assert (page.status_code, "as UTF-8" in page.text) == (400, True)
    part = "--b\r\nContent-Disposition: form-data; name*=x''%41\r\n\r\na\r\n--b--\r\n"
    assert admin_client.post("/name/", part, "multipart/form-data; boundary=b").status_code < 500
    assert not Group.objects.filter(name__startswith="a").exists()


def test_a_cookie_with_a_nul_is_ignored(db):
    assert Client().get("/", headers={"cookie": NUL_COOKIES}).status_code == 200
