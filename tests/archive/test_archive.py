from fractions import Fraction

import pytest
from django.db import connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext

from accounts.players import rename
from games.archive import access
from games.archive.models import FinishedGame
from games.archive.storing import HIDE_GAMES
from games.markets.samples import load_samples
from games.rooms import lifecycle
from games.rules.auction import bidding
from tests.study.games import books_table, play_lot, private_lot, public_lot, words
from tests.support.play import bid, guest, member, private_room, run_out


@pytest.fixture(autouse=True)
def _markets(db):
    load_samples()


def test_a_reveal_archives_its_lot_in_three_statements():
    ana, ben = member(), member()
    room = private_room(ana, ben)
    bid(room, ben, 10_000)
    with CaptureQueriesContext(connection) as made:
        run_out(room)
    assert sum("archive_" in query["sql"] for query in made) == 3
    lot, game = room.lots.get(), FinishedGame.objects.get()
    assert (game.pk, game.ended_at, game.players) == (lot.pk, lot.revealed_at, [ana, ben])
    assert list(game.seats.values_list("score", "place")) == [(0, None), (lot.profit, 1)]


def test_a_lot_closed_before_its_reveal_leaves_nothing():
    lifecycle.close(private_room(guest(), guest()).code)
    assert not FinishedGame.objects.exists()


def test_a_later_change_of_rule_leaves_the_record_and_its_replay_alone(client, monkeypatch):
    ana, ben = member(), member()
    client.force_login(ana.user)
    lot = play_lot(private_room(ana, ben), {ana: 20_000, ben: 10_000})

    def shown():
        return client.get(f"/games/{lot.pk}.json").json(), words(client.get(f"/games/{lot.pk}/?step=reveal"))

    before = shown()
    assert before[0]["result"]["winner"] == 0
    monkeypatch.setitem(bidding.EARLY_WIN_GAP, 1, Fraction(10))
    assert shown() == before
    # The changed rule does bite: these bids would no longer have ended the lot.
    assert "street 2 is missing" in client.get("/verify/", {"id": lot.pk}).text


def test_no_name_is_stored_so_a_record_shows_the_present_ones():
    ana, ben = member("Anastasia"), guest("Benedict")
    private_lot(ana, ben)
    books_table(ana, ben)
    rename(ana, "Annie")
    for game in FinishedGame.objects.all():
        assert "Anastasia" not in game.record_json
        assert game.record["seats"] == ["Annie", "Benedict"]


def test_another_app_can_admit_more_viewers(monkeypatch):
    teacher = member()
    lot, other = private_lot(guest(), guest()), private_lot(guest(), guest())
    monkeypatch.setattr(access, "_admissions", [])
    access.admit(lambda viewer: Q(room=lot.room_id) if viewer == teacher else Q())
    assert [game.pk for game in access.visible_to(teacher)] == [lot.pk]
    assert access.open_game(other.pk, teacher) is access.open_game(lot.pk, member()) is None


def test_a_hidden_game_is_shown_to_nobody_until_it_is_released(client, monkeypatch):
    ana = member()
    client.force_login(ana.user)
    monkeypatch.setattr(access, "_admissions", [lambda viewer: Q(game="auction")])
    lot = play_lot(private_room(ana, guest(), options={HIDE_GAMES: True}), {ana: 10_000})
    private = private_lot(guest(), guest())

    def places_shown():
        return [
            client.get(f"/games/{lot.pk}/").status_code == 200,
            client.get(f"/games/{lot.pk}.json").status_code == 200,
            str(lot.pk) in client.get("/me/").text,
            str(lot.pk) in client.get("/verify/", {"id": lot.room_id}).text,
            str(lot.pk).encode() in client.get("/me/records.zip").content,
        ]

    assert not any(places_shown())
    access.release(FinishedGame.objects.all())
    assert all(places_shown())
    assert access.open_game(private.pk, None) is None


def test_staff_find_a_game_by_its_player_and_see_no_cards(admin_client):
    lot = public_lot(member("Anastasia"), member())
    page = f"/admin/archive/finishedgame/{lot.pk}/change/"
    assert page in admin_client.get("/admin/archive/finishedgame/", {"q": "anast"}).text
    shown = admin_client.get(page).text
    assert "Anastasia" in shown
    assert lot.salt not in shown
