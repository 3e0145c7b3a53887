"""A game written against the released `Game` class, with no record and no parts, still plays."""

import pytest

from games.groups import membership, rounds
from games.groups.standings import standings
from games.rooms import lifecycle
from games.rooms.game import register
from tests.new_games.tally import TallyGame
from tests.support.play import guest, member, run_out, seen_by, send

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _tally(_registries_put_back):
    register(TallyGame())


def test_it_plays_from_the_lobby_and_players_join_between_rounds(client):
    ana, ben = member(), member()
    client.force_login(ana.user)
    assert "/play/tally/public/" in client.get("/").text
    assert "Round 1: [0]" in client.post("/play/tally/public/", follow=True).text
    room = lifecycle.quick_join("tally", ben)
    send(room, ana, type="add", amount=7)
    run_out(room)
    send(room, ben, type="add", amount=2)
    assert seen_by(room).table == [7, 2]
    assert client.get("/me/").status_code == 200


def test_a_group_plays_its_rounds_and_ranks_by_the_seats_totals(client):
    host, players = member(), [guest(), guest()]
    setup = {"pace": "timed", "clock_seconds": 30, "table_size": 2, "lots": 2, "same_lots": False}
    group = membership.create_group(host, host_plays=False, game="tally", **setup)
    for player in players:
        membership.join(group, player)
    room = run_out(rounds.start_round(group).rooms().get())
    send(room, players[1], type="add", amount=300)
    assert run_out(room, 2).stage == "ended"
    assert [(row.player_id, row.profit) for row in standings(group).rows] == [
        (players[1].pk, 300),
        (players[0].pk, 0),
    ]
    client.force_login(host.user)
    for page in "", "debrief/":
        assert client.get(group.get_absolute_url() + page).status_code == 200
