import pytest

from config.server.routing import from_behind_proxies, is_same_origin


def scope(**headers):
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"headers": pairs, "client": ["127.0.0.1", 5000]}


@pytest.mark.parametrize(
    ("host", "origin", "allowed"),
    [
        ("localhost:8000", "http://localhost:8000", True),
        ("[::1]:8000", "http://[::1]:8000", True),
        ("localhost:8000", "http://localhost:3000", False),
        ("localhost:8000", "http://localhost:8000.elsewhere.test", False),
        ("localhost:8000", "null", False),
        ("localhost:8000", "", False),
        ("elsewhere.test", "http://elsewhere.test", False),
    ],
)
def test_a_cookie_socket_must_come_from_our_own_page(host, origin, allowed):
    assert is_same_origin(scope(host=host, origin=origin)) is allowed


def test_behind_tls_the_page_must_be_secure_too(settings):
    settings.HTTPS = True
    assert is_same_origin(scope(host="localhost", origin="https://localhost"))
    assert not is_same_origin(scope(host="localhost", origin="http://localhost"))


@pytest.mark.parametrize(
    ("https", "proxies", "visitor"),
    [(False, 0, "127.0.0.1"), (True, 0, "192.0.2.3"), (True, 2, "192.0.2.2"), (True, 4, "127.0.0.1")],
)
def test_only_our_own_proxies_say_who_the_visitor_is(settings, https, proxies, visitor):
    settings.HTTPS, settings.ALLAUTH_TRUSTED_PROXY_COUNT = https, proxies
    forwarded = scope(x_forwarded_for="192.0.2.1, 192.0.2.2,192.0.2.3")
    assert from_behind_proxies(forwarded)["client"][0] == visitor
