"""A private room ends after its set number of lots, or when its host says so."""

import pytest

from accounts.agents import new_agent
from games.rooms import lifecycle, seating
from games.rooms.models import Room, Stage
from games.rooms.web.screens import live_html
from tests.support.play import bid, fresh, guest, member, private_room, refused, run_out, seen_by

pytestmark = pytest.mark.django_db
FORM = {"kind": "private", "capacity": 2, "pace": "timed", "clock_seconds": 30}


@pytest.fixture
def host(client):
    player = member("Hosting Ana")
    client.force_login(player.user)
    return player


def screen(room, player):
    return " ".join(live_html(seen_by(room, player)).split())


def test_a_room_ends_after_the_lots_that_its_host_set(client, host):
    client.post("/play/auction/new/", {**FORM, "lots": 2})
    room, friend = Room.objects.get(), guest()
    seating.join(room.code, friend)
    lifecycle.start(room.code, host)
    for number in 1, 2:
        assert f"Lot {number} of 2 · Private" in screen(room, host)
        bid(room, host, 1)
        room = run_out(room, 2)
    assert room.stage == Stage.ENDED
    assert "Final standings" in screen(room, host) and "You win!" in screen(room, host)
    assert "Hosting Ana wins" in screen(room, friend)


def test_a_room_with_lots_left_waits_for_a_rival_and_seats_no_bot():
    ana, ben = guest(), guest()
    room = private_room(ana, ben, options={"lots": 2})
    bid(room, ana, 1)
    run_out(room)
    seating.leave(room.code, ben)
    assert run_out(room).stage == Stage.WAITING
    seating.join(room.code, ben)
    assert (fresh(room).stage, seen_by(room).round) == (Stage.OPEN, 2)


@pytest.mark.parametrize("lots", ["0", "101", "two"])
def test_a_bad_number_of_lots_makes_no_room(client, host, lots):
    assert "lots" in client.post("/play/auction/new/", {**FORM, "lots": lots}).context["form"].errors
    assert not Room.objects.exists()


def test_a_public_room_has_no_set_number(client, host):
    client.post("/play/auction/new/", {**FORM, "kind": "public", "lots": 1})
    assert seen_by(Room.objects.get()).last_round is None


def test_only_the_host_ends_the_game_and_the_lot_in_play_does_not_count(client, host):
    friend = guest()
    room = private_room(host, friend)
    bid(room, host, 1)
    run_out(room, 2)
    bid(room, friend, 1)
    with refused("not_host"):
        lifecycle.close(room.code, by=friend)
    assert "End the game" in client.get(room.get_absolute_url()).text
    client.post(f"/rooms/{room.code}/close/")
    assert [(total.player.id, total.rounds) for total in seen_by(room).totals] == [
        (host.pk, 1),
        (friend.pk, 1),
    ]
    assert "You win!" in screen(room, host)


def test_an_agent_can_set_the_number_of_lots(transactional_db, client):
    _, token = new_agent(member().user, "Short Game")
    made = client.post(
        "/api/v1/rooms",
        {"game": "auction", "kind": "private", "lots": 3},
        content_type="application/json",
        headers={"Authorization": f"Bearer {token}"},
    )
    assert made.json()["last_round"] == 3
