"""Each gesture is one command, so all of it counts or none does."""

import pytest

from games.rooms.models import Pace, Room
from tests.polyzoa.tables import order
from tests.support.play import bid, guest, private_room, refused, run_out, seen_by, send


def test_buying_the_other_side_replaces_a_ticket_and_a_refusal_keeps_the_old_one(db):
    me = guest()
    room = private_room(me, game="tickets")
    question = next(n for n, each in enumerate(seen_by(room).table.board) if each.yes and each.no)

    def held():
        return [(ticket.side, ticket.stake) for ticket in seen_by(room, me).table.my_tickets]

    send(room, me, type="ticket", question=question, side="yes", stake=100)
    with refused("bad_stake"):
        send(room, me, type="ticket", question=question, side="no", stake=7)
    assert held() == [("yes", 100)]
    send(room, me, type="ticket", question=question, side="no", stake=250)
    assert held() == [("no", 250)]


def test_switching_an_order_frees_its_tokens_and_a_refusal_keeps_it(db):
    me, rival = guest(), guest()
    room = private_room(me, rival, game="books")

    def held():
        return [(each.side, each.quantity) for each in seen_by(room, me).table.my_orders]

    order(room, me, "blue", "yes", 50, 200)
    version = seen_by(room, rival).version
    with refused("over_stack"):
        send(room, me, type="switch_order", book="blue", side="no", price=50, quantity=201)
    assert held() == [("yes", 200)]
    for _ in range(2):
        send(room, me, type="switch_order", book="blue", side="no", price=50, quantity=199)
        assert held() == [("no", 199)]
    assert seen_by(room, rival).version == version


@pytest.fixture
def lesson(db):
    me = guest()
    room = private_room(me, guest(), pace=Pace.WHEN_READY, options={"estimates": True})
    return room, me, str(seen_by(room).table.low // 100)


def form_of(room, player):
    seen = seen_by(room, player)
    return seen.table.my_estimate, seen.table.my_bid, seen.me.ready


def test_an_estimate_a_bid_and_locking_in_are_one_command(lesson):
    room, me, low = lesson
    send(room, me, type="typed_bid", text="5", estimate=low, lock_in=True)
    assert form_of(room, me) == (100 * int(low), 500, True)
    assert not seen_by(run_out(room), me).me.away


@pytest.mark.parametrize(
    ("wrong", "code"),
    [({"text": "999999"}, "confirm_bid"), ({"estimate": "1"}, "bad_estimate"), ({}, "timed_room")],
)
def test_a_refused_bid_form_changes_nothing(lesson, wrong, code):
    room, me, low = lesson
    if code == "timed_room":
        Room.objects.update(pace=Pace.TIMED)
    with refused(code):
        send(room, me, **{"type": "typed_bid", "text": "5", "estimate": low, "lock_in": True, **wrong})
    assert form_of(room, me) == (None, None, False)


def test_locking_in_with_an_empty_box_keeps_the_bid(lesson):
    room, me, _ = lesson
    bid(room, me, 700)
    send(room, me, type="typed_bid", text=None, lock_in=True)
    assert form_of(room, me) == (None, 700, True)
