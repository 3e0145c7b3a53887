import pytest

from games.rooms import lifecycle, seating
from games.rooms.models import Kind
from tests.support.play import guest, member, private_room, refused, run_out, seen_by

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("game", "most"), [("books", 8), ("tickets", 4)])
def test_a_table_seats_so_many_and_no_more(game, most):
    room = private_room(*(guest() for _ in range(most)), game=game, start=False)
    with refused("room_full"):
        seating.join(room.code, guest())


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_a_seat_at_a_started_table_is_its_players_alone(game):
    stayer, leaver = guest(), guest()
    room = private_room(stayer, leaver, game=game, capacity=2)
    seating.leave(room.code, leaver)
    with refused("already_started"):
        seating.join(room.code, guest())
    seating.join(run_out(room).code, leaver)
    seen = seen_by(room, leaver)
    assert (seen.can_act, seen.table.seat, seen.table.stacks[1]) == (True, 1, 10_000)


@pytest.mark.parametrize(("game", "bots"), [("books", []), ("tickets", ["Sage"])])
def test_sage_is_the_only_bot_at_a_public_table(game, bots):
    host = member()
    room = lifecycle.create_room(game, Kind.PUBLIC, host)
    lifecycle.start(room.code, host)
    assert [player.name for player in seen_by(room).players if player.kind == "bot"] == bots


@pytest.mark.parametrize(("game", "limits"), [("books", (5_000, 10_000)), ("tickets", (15_000, 30_000))])
def test_a_table_gets_its_games_standard_breakers(game, limits):
    seen = seen_by(private_room(guest(), game=game)).table
    assert (seen.limits.card, seen.limits.table) == limits
