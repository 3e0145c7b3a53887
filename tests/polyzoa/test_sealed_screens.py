"""On a frozen clock, change a secret: what everyone else is sent must stay the same, byte for byte."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.db.models import F
from django.test import Client
from django.utils import timezone

from games.dealer.models import Deal
from games.rooms import lifecycle
from games.rooms.models import Room
from games.rooms.web.screens import browser_frame
from tests.polyzoa.tables import buy, deck_of, order
from tests.support.play import fresh, member, private_room, run_out, seen_by, send

pytestmark = [pytest.mark.django_db, pytest.mark.slow]
both_games = pytest.mark.parametrize("game", ["books", "tickets"])


@pytest.fixture(autouse=True)
def _frozen_clock():
    with time_machine.travel(timezone.now(), tick=False):
        yield


def sent_to(room, *players):
    """Each one's page and frame. None is a watcher."""
    sent = []
    for player in players:
        client = Client()
        if player:
            client.force_login(player.user)
        page = client.get(room.get_absolute_url()).text
        sent += [re.sub(r'csrfmiddlewaretoken" value="\w+', "", page), browser_frame(seen_by(room, player))]
    return sent


def assert_seen_only_by(rival, me, room, move):
    others, own = sent_to(room, me, None), sent_to(room, rival)
    move()
    assert sent_to(room, me, None) == others
    assert sent_to(room, rival) != own


def test_a_rivals_orders_and_reservation_are_sealed():
    me, rival = member(), member()
    room = private_room(me, rival, game="books")
    order(room, me, "blue", "yes", 22, 5)
    for move in (
        lambda: order(room, rival, "blue", "no", 79, 100),
        lambda: order(room, rival, "blue", "no", 78, 3),
        lambda: send(room, rival, type="cancel_order", book="blue", side="no"),
    ):
        assert_seen_only_by(rival, me, room, move)


def test_a_rivals_tickets_and_cash_outs_are_sealed_until_the_lock():
    me, rival = member(), member()
    room = private_room(me, rival, game="tickets")
    while not seen_by(room, rival).table.my_riding:
        if fresh(room).stage == "open":
            assert_seen_only_by(rival, me, room, lambda: buy(room, rival, 0))
            assert_seen_only_by(rival, me, room, lambda: send(room, rival, type="cancel_ticket", question=0))
            buy(room, rival, 3)
        run_out(room)
    ticket = seen_by(room, rival).table.my_riding[0].ticket
    cash_out = {"type": "cash_out", "window": ticket.window, "question": ticket.question}
    assert_seen_only_by(rival, me, room, lambda: send(room, rival, **cash_out))
    run_out(room)
    assert "cashed" not in sent_to(room, me)[1]
    run_out(room)
    assert "cashed" in sent_to(room, me)[1]


@both_games
def test_entropy_is_sealed_until_the_start(game):
    me, rival = member(), member()
    room = private_room(me, rival, game=game, start=False)
    assert_seen_only_by(rival, me, room, lambda: send(room, rival, type="entropy", entropy="5a" * 16))


@both_games
def test_the_deck_and_the_lock_time_are_sealed_in_a_window_and_a_review(game):
    me = member()
    room = private_room(me, game=game)
    for other_seed in ("a" * 64, "b" * 64):
        before, deck, seed = sent_to(room, me, None), deck_of(room), Deal.objects.get().seed
        Deal.objects.update(seed=other_seed)
        Room.objects.update(due_at=F("due_at") + timedelta(milliseconds=700))
        assert deck_of(room) != deck
        assert sent_to(room, me, None) == before
        Deal.objects.update(seed=seed)
        run_out(room)


@both_games
def test_the_seed_and_the_secret_appear_only_at_the_end(game):
    me = member()
    room = private_room(me, game=game)
    deal = Deal.objects.get()
    for _ in range(3):
        assert not any(deal.seed in sent or deal.secret in sent for sent in sent_to(room, me, None))
        run_out(room)
    lifecycle.close(room.code)
    assert all(deal.seed in sent and deal.secret in sent for sent in sent_to(room, me, None))


def test_tickets_never_shows_a_chance_an_edge_or_a_count_of_the_deck():
    me = member()
    room = private_room(me, game="tickets")
    tell = re.compile(
        r"\d%\W|chance|\bedge|\bodds|\d left|cards left|data-books|data-gone|class=\\?\"deck|\d of (?!19)\d",
        re.I,
    )
    assert tell.search(sent_to(private_room(me, game="books"), me)[1])
    assert not tell.search(sent_to(room, me)[0].partition("<main")[2])
    while fresh(room).stage != "ended":
        if fresh(room).stage == "open":
            buy(room, me, len(seen_by(room).table.board) - 1)
        assert not tell.search(browser_frame(seen_by(room, me)))
        run_out(room)
