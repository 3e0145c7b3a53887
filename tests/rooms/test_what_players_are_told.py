"""The things that the rules promise a screen will say."""

import pytest

from games.rooms import lifecycle
from games.rooms.web.screens import live_html
from tests.polyzoa.tables import agent
from tests.support.lots import lot_in
from tests.support.play import bid, guest, member, private_room, public_room, refused, run_out, seen_by, send

pytestmark = pytest.mark.django_db


def screen(room, player=None):
    return live_html(seen_by(room, player))


def test_the_bid_form_says_that_a_lone_bid_wins_until_the_river():
    player = guest()
    room = private_room(player, guest())
    said = []
    for _ in range(3):
        said.append("lone bid" in screen(room, player))
        run_out(room)
    assert said == [True, True, False]


def test_only_a_bid_above_the_ranges_top_is_queried():
    player = guest()
    room = private_room(player, guest())
    top = seen_by(room).table.high // 100
    send(room, player, type="typed_bid", text=f"{top}")
    with refused("confirm_bid"):
        send(room, player, type="typed_bid", text=f"{top}.01")
    send(room, player, type="typed_bid", text=f"{top}.01", confirmed=True)
    assert seen_by(room, player).table.my_bid == top * 100 + 1


@pytest.mark.parametrize(
    ("passed_streets", "overpaid", "verdict"),
    [(0, -1, "A deal"), (1, 0, "Exact value"), (2, 1, "Winner's curse")],
)
def test_the_reveal_names_the_result_and_badges_an_early_win(passed_streets, overpaid, verdict):
    player = guest()
    room = run_out(private_room(player, guest()), passed_streets)
    bid(room, player, lot_in(room).auction.lot.true_value + overpaid)
    page = screen(run_out(room))
    assert [words for words in ("A deal", "Exact value", "Winner's curse") if words in page] == [verdict]
    assert ("First place win" in page) == (passed_streets < 2)


def test_a_private_room_says_that_it_counts_for_no_board():
    assert "no leaderboard" in screen(private_room(guest(), guest()))
    assert "no leaderboard" not in screen(public_room(member(), member()))


@pytest.mark.parametrize("game", ["auction", "books", "tickets"])
def test_bots_and_agents_are_labelled_at_the_table(game):
    room = lifecycle.practise(game, agent())
    for _ in range(2):
        page = screen(room := run_out(room))
        assert ">agent<" in page and ">bot<" in page
