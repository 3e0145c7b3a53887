import re
import socket
from io import StringIO
from smtplib import SMTPException

import pytest
from allauth.core import ratelimit
from django.contrib.sessions.models import Session
from django.core.mail import EmailMessage
from django.core.management import call_command
from django.test import Client

from accounts import receivers
from accounts.models import Player, User
from accounts.players import new_guest
from tests.accounts.visits import PASSWORD, epoch, link_in, log_in, sign_up, who

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "the winner's curse"


def test_signing_up_makes_one_player_and_logs_in(client):
    assert sign_up(client, "Дима", next="/leaderboards/").url == "/leaderboards/"
    player = Player.objects.get()
    assert (who(client), player.name, player.is_guest) == (player, "Дима", False)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": "4na"}, "looks too much like “Ana”"),
        ({"email": "ANA@example.com"}, "already has this address"),
        ({"password": "password"}, "too common"),
    ],
)
def test_a_bad_sign_up_says_why_and_stores_nothing(no_mail, ana, typed, message):
    assert message in sign_up(Client(), **typed).text
    assert (User.objects.count(), Player.objects.count()) == (1, 1)


def test_losing_the_name_at_the_last_moment_leaves_no_user(client, monkeypatch):
    new_guest("Bea")
    monkeypatch.setattr("accounts.sign_up.clean_name", lambda name, player, scope: name)
    assert "is taken" in client.get(sign_up(client).url).text
    assert not User.objects.exists()


def test_a_broken_mail_server_is_reported(client, ana, monkeypatch):
    def refuse(message):
        raise SMTPException

    monkeypatch.setattr(EmailMessage, "send", refuse)
    page = client.post("/accounts/password/reset/", {"email": "ana@example.com"}, follow=True)
    assert "send you an email just now" in page.text


@pytest.mark.parametrize("login", ["Bea Ó", " bea ó ", "BEA@example.com"])
def test_logging_in_by_name_or_email(client, login):
    sign_up(Client(), "Bea Ó")
    log_in(client, login)
    assert who(client).name == "Bea Ó"


def test_a_superuser_gets_a_player_and_logs_in_through_the_throttled_page(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", username="admin", email="a@example.com", stdout=StringIO())
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"
    log_in(client, "admin")
    assert who(client).name != "admin"
    assert client.get("/admin/").status_code == 200


def test_guessing_locks_one_account_for_five_minutes_under_any_spelling(client, time_machine):
    time_machine.move_to("2026-12-15 12:00Z")
    sign_up(Client())
    for _ in range(5):
        log_in(client, "Bea", "a guess")
    assert "Too many failed attempts" in log_in(client, "bEA").text
    log_in(client, "B.e.a")
    assert who(client) is None
    time_machine.shift(301)
    log_in(client, "Bea")
    assert who(client).name == "Bea"


def test_the_last_of_a_class_of_100_at_one_address_still_gets_in(client, rf):
    for pupil in range(99):
        for action in ("signup", "login", "login_failed", "login"):
            assert ratelimit.consume(rf.post("/"), action=action, key=f"pupil {pupil}")
    assert sign_up(Client()).status_code == 302
    log_in(client, "Bea", "a slip")
    assert log_in(client, "Bea").status_code == 302


def test_logging_out_ends_the_session_and_then_closes_sockets(client, ana, monkeypatch):
    closed = []
    monkeypatch.setattr(
        receivers, "close_sockets", lambda player: closed.append((player, Session.objects.count()))
    )
    client.get("/accounts/logout/")
    assert who(client) == ana
    client.post("/accounts/logout/")
    assert closed == [(ana, 0)]


def test_changing_the_password_closes_sockets_and_logs_out_other_devices(client, ana):
    phone = Client()
    log_in(phone, "Ana")
    assert epoch(ana) == 0
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client.post("/accounts/password/change/", change)
    assert (who(client), who(phone), epoch(ana)) == (ana, None, 1)


def test_deactivating_a_user_closes_sockets(client, ana):
    ana.user.is_active = False
    ana.user.save()
    assert (who(client), epoch(ana)) == (None, 1)


def test_a_reset_link_works_once(ana, mailoutbox):
    browser = Client()
    browser.post("/accounts/password/reset/", {"email": "ana@example.com"})
    link = link_in(mailoutbox[0])
    browser.post(browser.get(link).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert (who(browser), epoch(ana)) == (ana, 1)
    assert "This link has expired" in Client().get(link, follow=True).text


def test_a_new_email_address_needs_the_password_and_replaces_the_old_one(client, mailoutbox, settings):
    with_mail, settings.EMAIL_BACKEND = (
        settings.EMAIL_BACKEND,
        "django.core.mail.backends.console.EmailBackend",
    )
    User.objects.create_user("Cal", "Cal@example.com")
    sign_up(client)
    page = client.post("/accounts/email/", {"email": "cal@example.com", "password": "a guess"})
    assert page.context["form"].errors.keys() == {"email", "password"}
    client.post("/accounts/email/", {"email": "New@example.com", "password": PASSWORD})
    settings.EMAIL_BACKEND = with_mail
    for email in ("bea@example.com", "new@example.com"):
        Client().post("/accounts/password/reset/", {"email": email})
    assert [mail.to for mail in mailoutbox if "/reset/key/" in mail.body] == [["new@example.com"]]
    assert log_in(Client(), "new@example.com").status_code == 302


@pytest.mark.parametrize(
    "path",
    ["email/", "logout/", "password/change/", "password/reset/", "reauthenticate/", "confirm-email/x/"],
)
def test_allauths_pages_wear_our_look_and_keep_to_the_security_policy(client, ana, path):
    page = client.get(f"/accounts/{path}").text
    assert "css/accounts.css" in page and "style=" not in page


def test_a_lockout_holds_under_each_of_the_sites_names(ana):
    for _ in range(5):
        log_in(Client(headers={"host": "127.0.0.1"}), "Ana", "a guess")
    assert "Too many failed attempts" in log_in(Client(headers={"host": "localhost"}), "Ana").text


def test_a_reset_link_has_the_sites_own_address(client, ana, mailoutbox, settings):
    settings.SITE_URL = "https://play.example.com"
    client.post("/accounts/password/reset/", {"email": "ana@example.com"}, headers={"host": "localhost"})
    assert "https://play.example.com/accounts/password/reset/key/" in mailoutbox[0].body


def reset_pages():
    """What an address with an account is shown, and one without."""
    pages = []
    for email in "ana@example.com", "eve@example.com":
        page = Client().post("/accounts/password/reset/", {"email": email}, follow=True).text
        pages.append(re.sub(r'value="[^"]*"', "", page))
    return pages


def test_the_reset_page_tells_everyone_the_same_truth(ana, settings, mailoutbox, capsys):
    known, unknown = reset_pages()
    assert known == unknown and "on its way" in known
    assert ["/reset/key/" in mail.body for mail in mailoutbox] == [True, False]

    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    known, unknown = reset_pages()
    assert known == unknown and "can't send email" in known
    assert capsys.readouterr().out == ""

    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = nobody_listens.getsockname()
        known, unknown = reset_pages()
    assert known == unknown and "send you an email just now" in known and "on its way" not in known
