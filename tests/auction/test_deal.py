import re

import pytest

from games.rooms import lifecycle, seating
from games.rooms.models import Stage
from tests.support.lots import auction_of
from tests.support.play import bid, fresh, guest, private_room, run_out, seen_by

pytestmark = pytest.mark.django_db


def test_each_lot_has_new_cards_and_a_new_salt_of_32_bytes():
    player = guest()
    room = lifecycle.practise("auction", player)
    bid(room, player, 10**9)
    first, second = run_out(room, 2).lots.all()
    assert auction_of(first).lot != auction_of(second).lot
    assert first.salt != second.salt
    assert re.fullmatch("[0-9a-f]{64}", first.salt)


def test_a_leaver_passes_on_later_streets():
    leaver, stayer = guest(), guest()
    room = private_room(leaver, stayer)
    bid(room, leaver, 500)
    bid(room, stayer, 500)
    seating.leave(room.code, leaver)
    run_out(room)
    bid(room, stayer, 1)
    result = seen_by(run_out(room)).table.result
    assert (result.street, result.winner, result.price) == (2, 1, 1)


def test_a_room_stops_dealing_once_its_only_person_leaves_the_bots():
    player = guest()
    room = lifecycle.practise("auction", player)
    bid(room, player, 10**9)
    seating.leave(room.code, player)
    run_out(room, 2)
    assert (fresh(room).stage, fresh(room).due_at, room.lots.count()) == (Stage.WAITING, None, 1)
