import pytest

from accounts.models import Player
from games.rooms import lifecycle
from games.rooms.game import all_games
from games.rooms.models import Room
from tests.support.play import guest, member, private_room, public_room

pytestmark = pytest.mark.django_db


def test_the_lobby_lists_public_rooms_only(client):
    public = public_room(member("Listed One"), member())
    private = private_room(guest("Hidden One"), guest())
    page = client.get("/").text
    assert public.code in page and "Listed One" in page
    assert private.code not in page and "Hidden One" not in page


def test_a_visitor_who_asks_for_a_public_seat_is_sent_to_sign_up(client):
    response = client.post("/play/auction/public/")
    assert response.url == "/accounts/signup/?next=%2Fplay%2Fauction%2Fpublic%2F"
    assert not Player.objects.exists()


def test_a_nickname_in_use_is_explained(client):
    room = private_room(guest("Marlow"), start=False)
    response = client.post(f"/rooms/{room.code}/sit/", {"name": "marl0w"}, follow=True)
    assert [message.level_tag for message in response.context["messages"]] == ["error"]
    assert len(room.seated()) == 1


def test_an_invite_carries_the_address_that_friends_can_reach(client, settings):
    settings.SITE_URL = "http://cards.test:8000"
    room = private_room(guest(), start=False)
    assert f'value="http://cards.test:8000/rooms/{room.code}/"' in client.get(room.get_absolute_url()).text


@pytest.mark.parametrize("path", ["/rooms/nosuchroom/", "/rules/poker/", "/play/poker/new/"])
def test_unknown_things_are_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("action", ["leave", "start", "close", "bots"])
def test_a_stranger_cannot_change_a_room(client, action):
    room = private_room(guest(), guest(), start=False)
    client.force_login(member().user)
    client.post(f"/rooms/{room.code}/{action}/", {"add": "sharp"})
    assert Room.objects.get().version == room.version


def test_a_clock_out_of_range_is_explained_on_the_form(client):
    data = {"kind": "private", "capacity": 2, "pace": "timed", "clock_seconds": 5}
    assert "greater than or equal to 10" in client.post("/play/auction/new/", data).text


def test_names_and_markets_stay_text(client):
    player = guest()
    Player.objects.filter(pk=player.pk).update(name="<img src=x>")
    room = private_room(player, guest())
    page = client.get(room.get_absolute_url()).text
    assert "&lt;img src=x&gt;" in page and "<img src=x>" not in page


def test_every_game_has_rules(client):
    for game in all_games():
        assert game.title in client.get(f"/rules/{game.key}/").text


def test_staff_can_close_a_room_and_it_is_logged(admin_client):
    room = private_room(guest(), guest())
    admin_client.post(
        "/admin/rooms/room/", {"action": "close_rooms", "_selected_action": [room.code], "reason": "A test."}
    )
    assert "This room has closed" in admin_client.get(room.get_absolute_url()).text
    assert "Closed the room" in admin_client.get(f"/admin/rooms/room/{room.code}/history/").text
    assert lifecycle.rooms_of(room.host).count() == 0
