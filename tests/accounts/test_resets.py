"""Getting back into an account, with a mail server that is down or with none."""

import socket
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from tests.accounts.visits import who

NEW_PASSWORD = "another long password"


def ask_for_mail():
    return Client().post("/accounts/password/reset/", {"email": "ana@example.com"})


def reset_link(name):
    call_command("reset_link", name, stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def test_tries_whose_mail_failed_do_not_count(ana, settings, mailoutbox):
    working = settings.EMAIL_BACKEND
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = nobody_listens.getsockname()
        assert all("send you an email just now" in ask_for_mail().text for _ in range(4))
    settings.EMAIL_BACKEND = working
    assert [ask_for_mail().status_code for _ in range(4)] == [302, 302, 302, 429]
    assert len(mailoutbox) == 3


@pytest.mark.parametrize("name", ["Ana", " ana", "ANA@example.com"])
def test_the_printed_link_sets_a_password_once(ana, settings, name):
    settings.SITE_URL = "https://play.example.com"
    link, client = reset_link(name), Client()
    assert link.startswith("https://play.example.com/accounts/password/reset/key/")
    path = link.removeprefix(settings.SITE_URL)
    client.post(client.get(path).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert who(client).name == "Ana"
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert Client().get(path).status_code == 200  # The page that says that the link is used up.


def test_a_superuser_with_no_address_gets_a_link(db):
    User.objects.create_superuser("root", password="a forgotten password")
    path = "/accounts/" + reset_link("root").split("/accounts/")[1]
    assert Client().get(path).status_code == 302


@pytest.mark.parametrize("name", ["Nobody", ""])
def test_an_unknown_name_gets_no_link(ana, name):
    User.objects.create_user("has-no-address")
    with pytest.raises(CommandError, match="No account has"):
        reset_link(name)
