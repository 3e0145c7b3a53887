"""The embedded site's periodic jobs, and its mail through a real SMTP server."""

import re

import pytest

from config.stack.site import Stack
from tests.deploy import unattended
from tests.deploy.mail_server import SENDER


@pytest.fixture(scope="module")
def embedded():
    with Stack(unattended.SETTINGS) as stack:
        web = stack.web()
        stack.url = web.url
        unattended.start_with_an_incident_to_mail(stack, web)
        yield stack


def submit(http, url, **fields):
    page = http.get(url, follow_redirects=True)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return http.post(page.url, data={"csrfmiddlewaretoken": token, **fields}, follow_redirects=True).text


def test_a_reset_fails_while_the_mail_server_is_down_and_then_its_link_works(embedded, http):
    accounts, address = f"{embedded.url}/accounts", "zoe@example.test"
    submit(http, f"{accounts}/signup/", name="Zoë", email=address, password1="the forgotten one")
    http.cookies.clear()
    assert "send you an email just now" in submit(http, f"{accounts}/password/reset/", email=address)

    with embedded.mail:
        assert "on its way" in submit(http, f"{accounts}/password/reset/", email=address)
    [message] = embedded.mail.sent_to(address)
    assert message["From"] == SENDER
    [link] = re.findall(rf"{accounts}/password/reset/key/\S+", message.get_content())
    submit(http, link, password1="seven burn cards", password2="seven burn cards")
    http.cookies.clear()
    assert "Zoë" in submit(http, f"{accounts}/login/", login=address, password="seven burn cards")


def test_an_incident_is_mailed_when_the_mail_server_is_back(embedded):
    unattended.check_that_the_incident_is_mailed(embedded)


def test_a_finished_lot_is_rated_and_graded(embedded):
    unattended.check_that_a_lot_is_rated_and_graded(embedded)
