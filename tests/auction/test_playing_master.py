import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts.lookalikes import skeleton
from accounts.models import Player
from accounts.names import clean_name
from games.bots.master import master
from games.markets.samples import load_samples
from games.rooms import lifecycle, seating
from games.rooms.models import Room
from leaderboards.models import Entry
from tests.support.play import bid, member, private_room, run_out, seen_by

PRACTISE = reverse("rooms:practise", args=["auction"])


@pytest.fixture
def ana(client, db):
    load_samples()
    player = member("Ana")
    client.force_login(player.user)
    return player


def names(room):
    return [seat.player.name for seat in room.seated()]


def play_a_lot(room, player):
    while not (table := seen_by(room, player).table).result:
        bid(room, player, master(table)[0].amount)
        run_out(room)
    return table


def test_the_lobby_offers_master_and_those_lots_stay_off_the_practice_board(client, ana):
    assert "Take on Master" in client.get("/").text
    url = client.post(PRACTISE, {"bot": "master"}).url
    room = Room.objects.get()
    assert (url, room.kind, names(room)) == (room.get_absolute_url(), "practice", ["Ana", "Master"])
    assert "counts for no leaderboard" in client.get(url).text
    assert play_a_lot(room, ana).result.street == 3
    assert not Entry.objects.exists()


def test_each_kind_of_practice_keeps_its_own_room(ana):
    against_master, standard = (
        lifecycle.challenge("auction", ana, "master"),
        lifecycle.practise("auction", ana),
    )
    assert names(standard) == ["Ana", "Novice", "Steady", "Sharp"]
    assert lifecycle.challenge("auction", ana, "master") == against_master
    assert lifecycle.challenge("auction", ana, "sharp") not in (against_master, standard)


@pytest.mark.parametrize("bot", ["genius", "sage"])
def test_an_unknown_bot_is_refused(client, ana, bot):
    assert "That bot doesn&#x27;t play this game." in client.post(PRACTISE, {"bot": bot}, follow=True).text
    assert not Room.objects.exists()


def test_a_player_already_named_master_keeps_the_name_and_can_play_the_bot(ana):
    Player.objects.filter(pk=ana.pk).update(name="Master", name_key=skeleton("Master"))
    ana.refresh_from_db()
    assert clean_name("Master", ana) == "Master"
    with pytest.raises(ValidationError, match="too close to a name"):
        clean_name("Master 2")

    room = private_room(ana, start=False)
    seating.add_bot(room.code, ana, "master")
    lifecycle.start(room.code, ana)
    assert [(seat.player.name, seat.player.kind) for seat in room.seated()] == [
        ("Master", "person"),
        ("Master", "bot"),
    ]
    assert play_a_lot(room, ana).result.winner is not None
