"""After any sealed move, the page as it was, with the seat's own part applied, is the new page."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from games.rooms.web import jinja
from games.rooms.web.screens import browser_frame, live_html, own_frame
from games.rules.refusal import Refusal
from tests.support.play import member, private_room, run_out, seen_by, send

pytestmark = pytest.mark.django_db
MOVES_IN_A_PHASE = 7


def auction_move(table, rng):
    if rng.random() < 0.3:
        return {"type": "typed_bid", "text": None, "estimate": str(rng.randint(table.low, table.high) // 100)}
    # Close enough that nobody wins early.
    return {"type": "bid", "amount": rng.choice([0, *range(20_000, 24_000, 1000)])}


def books_move(table, rng):
    if table.my_orders and rng.random() < 0.4:
        order = rng.choice(table.my_orders)
        return {"type": "cancel_order", "book": order.book, "side": order.side}
    book = rng.choice([book for book in table.books if book.open] or [None])
    side, quantity = rng.choice(["yes", "no"]), rng.choice([1, 10, 20])
    kind = rng.choice(["order", "order", "switch_order"])
    price = getattr(book, side, 50)
    return {
        "type": kind,
        "book": book.book if book else "blue",
        "side": side,
        "price": price,
        "quantity": quantity,
    }


def tickets_move(table, rng):
    if table.my_riding and rng.random() < 0.3:
        ticket = rng.choice(table.my_riding).ticket
        return {"type": "cash_out", "window": ticket.window, "question": ticket.question}
    if table.my_tickets and rng.random() < 0.3:
        return {"type": "cancel_ticket", "question": rng.choice(table.my_tickets).question}
    side, stake = rng.choice(["yes", "no"]), rng.choice(table.stakes)
    return {"type": "ticket", "question": rng.randrange(4), "side": side, "stake": stake}


def element(html, name):
    """The one element with this id, from its start tag to its end tag."""
    (start,) = re.finditer(rf'<(\w+) id="{name}"', html)
    depth = 0
    for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, start.start()):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[start.start() : tag.end()]
    pytest.fail(f"#{name} never ends")


def assert_brings_up_to_date(before, after):
    frame, page = json.loads(own_frame(after)), live_html(before)
    assert (frame["type"], frame["version"]) == ("own", before.version)
    parts = frame["html"]
    while parts:
        name = re.match(r'<\w+ id="([^"]+)"', parts)[1]
        part = element(parts, name)
        page, parts = page.replace(element(page, name), part), parts.removeprefix(part).lstrip()
    assert page.split() == live_html(after).split()


@pytest.mark.parametrize(
    ("game", "choose", "phases", "kinds"),
    [
        ("auction", auction_move, 3, {"bid", "typed_bid"}),
        ("books", books_move, 7, {"order", "switch_order", "cancel_order"}),
        ("tickets", tickets_move, 10, {"ticket", "cancel_ticket", "cash_out"}),
    ],
)
def test_the_own_part_is_all_that_a_sealed_move_changes(game, choose, phases, kinds):
    rng, players, taken = Random(3), [member(), member()], set()
    room = private_room(*players, game=game, options={"estimates": True} if game == "auction" else {})
    for _ in range(phases):
        for player in rng.choices(players, k=MOVES_IN_A_PHASE):
            before = seen_by(room, player)
            command = choose(before.table, rng)
            with suppress(Refusal):
                send(room, player, **command)
                assert_brings_up_to_date(before, seen_by(room, player))
                taken.add(command["type"])
        run_out(room)
    assert taken == kinds


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_the_breakers_warning_comes_and_goes(game):
    me = member()
    calm = seen_by(private_room(me, member(), game=game), me)
    warned = replace(calm, table=replace(calm.table, breaker_warning=True))
    assert "This could void the table" in own_frame(warned)
    assert_brings_up_to_date(calm, warned)
    assert_brings_up_to_date(warned, calm)


def test_a_room_that_has_not_started_is_sent_whole():
    me = member()
    view = seen_by(private_room(me, game="books", start=False), me)
    assert own_frame(view) == browser_frame(view)


def test_a_game_without_an_own_part_is_sent_whole(monkeypatch):
    me = member()
    view = seen_by(private_room(me, member()), me)
    assert not jinja.exists("no-such-game/own.jinja")
    monkeypatch.setattr(jinja, "exists", lambda name: False)
    assert own_frame(view) == browser_frame(view)
