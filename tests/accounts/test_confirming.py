"""Signing up and changing an address, on a site whose mail works."""

import re
import socket
from functools import partial

import pytest
from django.test import Client

from accounts.confirmation import check_may_compete, confirmed_address
from accounts.models import Player, User
from games.rooms.models import Room
from tests.accounts.visits import PASSWORD, confirm, link_in, log_in, sign_up, who
from tests.support.play import refused
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def resets(email, mailoutbox):
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": email})
    return [re.search(r"password for (\w+)", mail.body)[1] for mail in mailoutbox if "/key/" in mail.body]


def test_a_newcomer_practises_at_once_and_plays_ranked_once_confirmed(client, mailoutbox, settings):
    settings.SITE_URL = "https://play.example.com"
    sign_up(client)
    bea = who(client)
    agent = Player.objects.create(kind="agent", name="Bot", name_key="bot", owner=bea.user)
    assert "/rooms/" in client.post("/play/auction/practice/").url
    assert "need a confirmed email" in client.post("/play/auction/public/", follow=True).text
    with refused("confirm_first"):
        check_may_compete(agent)
    assert not Room.objects.filter(kind="public").exists() and not confirmed_address(bea.user)

    link = link_in(mailoutbox[0])
    assert link.startswith("https://play.example.com/") and mailoutbox[0].to == ["bea@example.com"]
    client.get(link)
    assert who(client).user.must_confirm, "a mail program's preview confirms nothing"
    client.post(link)
    assert confirmed_address(who(client).user) == "bea@example.com"
    check_may_compete(agent)
    assert "/rooms/" in client.post("/play/auction/public/").url
    assert "already confirmed" in client.post(link, follow=True).text


def test_a_taken_address_looks_like_a_free_one_to_all_but_its_owner(ana, mailoutbox):
    def seen(name, email):
        client, later = Client(), Client()
        pages = [sign_up(client, name, email, "my own password"), client.get("/me/settings/")]
        pages += [log_in(later, email, "my own password"), later.post("/accounts/email/send/", follow=True)]
        assert who(later).name == name
        shown = [f"{page.status_code} {page.text}".replace(email, "").replace(name, "") for page in pages]
        return [re.sub(r'value="\w{64}"|\d\d:\d\d', "", page) for page in shown]

    assert seen("Xia", "ana@example.com") == seen("Yan", "new@example.com")
    assert ["confirm-email" in mail.body for mail in mailoutbox] == [False, False, True, True]
    assert resets("ana@example.com", mailoutbox) == ["Ana"]
    assert resets("new@example.com", mailoutbox) == ["Yan"]
    log_in(owner := Client(), "ana@example.com")
    assert who(owner) == ana


def test_a_link_works_only_for_the_account_that_asked_and_a_squatter_blocks_nobody(mailoutbox):
    sign_up(squatter := Client(), "Mallory")
    sign_up(bea := Client())
    theirs, hers = map(link_in, mailoutbox)
    assert Client().post(theirs).url.startswith("/accounts/login/")
    assert "This link doesn" in bea.post(theirs, follow=True).text
    bea.post(hers)
    squatter.post(theirs)
    assert list(User.objects.filter(must_confirm=False, email="bea@example.com")) == [who(bea).user]
    assert who(squatter).user.must_confirm


def test_two_accounts_confirming_one_address_at_once_leave_it_with_one(transactional_db, mailoutbox):
    clients = [Client(), Client()]
    for client, name in zip(clients, ("Bea", "Cal"), strict=True):
        sign_up(client, name)
    race(*(partial(client.post, link_in(mail)) for client, mail in zip(clients, mailoutbox, strict=True)))
    assert sorted(User.objects.values_list("email", "must_confirm")) == [
        ("", True),
        ("bea@example.com", False),
    ]


def test_a_new_address_has_no_power_until_it_is_confirmed(client, ana, mailoutbox):
    for email in "typo@example.com", "New@example.com":
        client.post("/accounts/email/", {"email": email, "password": PASSWORD})
    mistyped, right = map(link_in, mailoutbox)
    assert (resets("new@example.com", mailoutbox), resets("ana@example.com", mailoutbox)) == ([], ["Ana"])
    check_may_compete(ana)
    client.post(mistyped)
    client.post(right)
    assert confirmed_address(who(client).user) == "new@example.com"
    assert (resets("new@example.com", mailoutbox), resets("ana@example.com", mailoutbox)) == (["Ana"], [])


def test_an_older_account_is_invited_to_confirm_and_staff_changing_its_address_undo_that(ana, mailoutbox):
    log_in(client := Client(), "Ana")
    assert "confirm it in Settings" in client.get("/").text
    for _ in range(5):
        client.post("/accounts/email/send/")
    assert len(mailoutbox) == 3
    confirm(client, mailoutbox)
    user = who(client).user
    assert confirmed_address(user) == "ana@example.com"
    for user.email in "other@example.com", "ana@example.com":
        user.save()
        assert not confirmed_address(user)


def test_a_mail_server_that_is_down_costs_no_account(client, settings):
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = nobody_listens.getsockname()
        sign_up(client)
    assert "Ask for another in Settings" in client.get("/").text and who(client).name == "Bea"


@pytest.mark.parametrize(
    "setting", [{"DEMO": True}, {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}]
)
def test_nobody_waits_in_the_demo_or_without_mail(settings, setting):
    sign_up(earlier := Client(), "Cal", "cal@example.com")
    for name, value in setting.items():
        setattr(settings, name, value)
    sign_up(client := Client())
    assert who(client).user.email == "bea@example.com"
    check_may_compete(who(client))
    check_may_compete(who(earlier))
    earlier.get("/")
    assert "Open the link" not in earlier.get("/").text
