import pytest
from django.test import Client

from games.auction.screen import brief
from games.markets.samples import load_samples
from games.rooms import lifecycle, seating
from games.rooms.web.labels import initials
from games.rooms.web.screens import live_html
from tests.support.play import bid, member, private_room, run_out, seen_by


@pytest.mark.parametrize(
    ("cents", "text"),
    [
        (99_999_99, "$99,999.99"),
        (100_000_00, "$100K"),
        (999_999_999_99, "$999.9M"),
        (1_000_000_000_00, "$1B"),
        (-1_250_000_00, "−$1.2M"),
    ],
)
def test_only_a_huge_amount_is_shortened(cents, text):
    assert brief(cents) == text


@pytest.fixture
def me(db):
    load_samples()
    return member()


def test_a_bot_is_labelled_in_the_verdict_the_legend_and_the_coach(me):
    room = private_room(me, start=False)
    seating.add_bot(room.code, me, "sharp")
    lifecycle.start(room.code, me)
    while not seen_by(room).table.result:
        run_out(room)
    reveal = live_html(seen_by(room, me))
    assert "Sharp (bot) wins" in reveal and '<span class="clip">Sharp (bot)</span><b>' in reveal
    client = Client()
    client.force_login(me.user)
    assert "Sharp (bot) took it" in client.get(f"/games/{seen_by(room).table.id}/").text


def test_only_others_are_told_that_a_player_is_away(me):
    other = member()
    room = private_room(me, other)
    bid(room, other, 0)
    run_out(room)
    assert "Away" in live_html(seen_by(room, other))
    assert "Away" not in live_html(seen_by(room, me))


def test_the_lobby_shows_my_seats_above_the_games(me, client):
    link = f'href="{private_room(me, start=False).get_absolute_url()}"'
    client.force_login(me.user)
    home = client.get("/").text
    assert home.count(link) == 1 and home.index(link) < home.index('class="games"')


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["ada", "Steady", "Sharp (bot)"], ["A", "St", "Sh"]),
        (["Sam", "Scarlet", "Sage", "S"], ["S1", "Sc", "S3", "S"]),
    ],
)
def test_no_two_players_at_a_table_share_their_initials(names, marks):
    assert list(initials(names)) == marks


def test_a_player_who_leaves_a_lot_is_told_that_their_bid_stands(me):
    room = private_room(me, member(), member())
    bid(room, me, 5_00)
    seating.leave(room.code, me)
    assert "Your bid of $5 still stands" in live_html(seen_by(room, me))
