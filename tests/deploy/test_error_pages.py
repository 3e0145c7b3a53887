import pytest
from django.test import Client

from tests.support.browser import assert_accessible


@pytest.mark.django_db
def test_a_form_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "reload the page" in response.text


def test_too_many_tries_get_a_page_of_the_site(client, db):
    for _ in range(4):
        response = client.post("/accounts/password/reset/", {"email": "often@example.test"})
    assert response.status_code == 429
    assert "Wait a few minutes" in response.text


def test_a_fault_gets_a_page_that_needs_no_database(monkeypatch):
    monkeypatch.setattr("config.health.report", lambda: 1 / 0)
    response = Client(raise_request_exception=False).get("/healthz")
    assert response.status_code == 500
    assert "A misdeal on our side" in response.text
    assert "ZeroDivisionError" not in response.text


def test_a_wrong_address_leads_back_to_the_lobby(site, browse):
    page = browse(width=375, allow="404")
    assert page.goto("/no/such/page/").status == 404
    assert page.get_by_role("link", name="Back to the lobby").get_attribute("href") == "/"
    assert_accessible(page)


def test_an_unknown_host_is_refused_once(client, caplog):
    assert client.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert [record.name for record in caplog.records] == ["django.security.DisallowedHost"]


@pytest.mark.parametrize("path", ["/", "/no/such/page/", "/accounts/login/"])
def test_pages_allow_nothing_inline_and_no_other_site(client, db, path):
    policy = dict(part.split(" ", 1) for part in client.get(path)["Content-Security-Policy"].split("; "))
    assert (policy["default-src"], policy["frame-ancestors"]) == ("'self'", "'none'")
    assert policy["connect-src"] == "'self' ws://testserver"
    assert not {"script-src", "style-src"} & set(policy)
