from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.test import RequestFactory

from accounts.models import GuestArrival, Player, User
from accounts.players import note_seen
from accounts.removal import ban, unban
from accounts.visitors import ensure_player
from games.rules.refusal import Refusal
from tests.accounts.visits import PASSWORD, epoch, log_in, sign_up, who

pytestmark = pytest.mark.django_db


def visit(**meta):
    request = RequestFactory().get("/", **meta)
    request.user, request.session = AnonymousUser(), SessionStore()
    return request


def test_a_visitor_stays_the_same_guest_and_can_take_a_name():
    request = visit()
    guest = ensure_player(request)
    assert guest.is_guest and ensure_player(request) == guest
    assert ensure_player(request, "Cal").name == Player.objects.get().name == "Cal"


def test_a_registered_player_keeps_their_own_name(ana):
    request = visit()
    request.user = ana.user
    assert ensure_player(request, "Cal").name == "Ana"


def test_a_guest_who_signs_up_keeps_their_player(no_mail, client):
    client.post("/name/", {"name": "Bea"})
    guest = who(client)
    assert 'value="Bea"' in client.get("/accounts/signup/").text
    sign_up(client, "Bea")
    assert who(client) == guest == Player.objects.get(user__email="bea@example.com")
    assert (Player.objects.count(), epoch(guest)) == (1, 0)


def test_logging_in_closes_the_guests_sockets(client):
    ana = User.objects.create_user("Ana", password=PASSWORD).player
    client.post("/name/", {"name": "Cal"})
    guest = who(client)
    log_in(client, "Ana")
    assert (who(client), epoch(guest)) == (ana, 1)


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/leaderboards/?pool=practice",) * 2, ("//example.com/", "/"), ("javascript:x", "/")],
)
def test_the_name_page_returns_only_to_this_site(client, asked, reached):
    assert client.get("/name/", {"next": asked}).context["next"] == reached
    assert client.post("/name/", {"name": "Cal", "next": asked}).url == reached


def test_a_refused_name_stays_in_the_form_and_makes_no_guest(client):
    page = client.post("/name/", {"name": "S4ge"}).text
    assert 'value="S4ge"' in page and "too close to a name" in page
    assert not Player.objects.exists() and not GuestArrival.objects.exists()


def test_a_class_of_200_gets_in_from_one_address():
    ensure_player(visit())
    address = GuestArrival.objects.get().address_hash
    GuestArrival.objects.bulk_create(GuestArrival(address_hash=address) for _ in range(198))
    assert ensure_player(visit()).is_guest


def test_guests_are_limited_by_address_for_an_hour(settings, time_machine):
    time_machine.move_to("2026-12-15 12:00Z")
    settings.GUESTS_PER_HOUR = 1
    first = visit()
    guest = ensure_player(first)
    with pytest.raises(Refusal, match="Too many guests"):
        ensure_player(visit(HTTP_X_FORWARDED_FOR="192.0.2.7"))
    assert ensure_player(first) == guest
    assert ensure_player(visit(REMOTE_ADDR="192.0.2.8")) != guest
    time_machine.shift(3601)
    assert ensure_player(visit()) != guest
    assert GuestArrival.objects.count() == 1
    assert ensure_player(first).seen_at > guest.seen_at


def test_behind_a_trusted_proxy_the_address_is_the_one_it_added(settings):
    settings.GUESTS_PER_HOUR, settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1, 1
    ensure_player(visit(HTTP_X_FORWARDED_FOR="192.0.2.7"))
    ensure_player(visit(HTTP_X_FORWARDED_FOR="192.0.2.8"))
    with pytest.raises(Refusal):
        ensure_player(visit(HTTP_X_FORWARDED_FOR="192.0.2.9, 192.0.2.7"))


def test_a_banned_player_is_refused_until_the_ban_is_lifted():
    request = visit()
    guest = ensure_player(request)
    ban(guest)
    with pytest.raises(Refusal) as raised:
        ensure_player(request)
    assert raised.value.code == "banned"
    unban(guest)
    assert ensure_player(request) == guest


def test_a_guest_who_keeps_playing_keeps_their_cookie(client):
    client.post("/play/books/practice/")
    with time_machine.travel(timedelta(days=89)):
        note_seen(Player.objects.get().pk)
        client.post("/play/tickets/practice/")
    with time_machine.travel(timedelta(days=92)):
        client.post("/play/books/practice/")
    assert Player.objects.count() == 1
