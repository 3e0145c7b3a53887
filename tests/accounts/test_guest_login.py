"""A guest who logs in to an account that exists keeps their games and their seats."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.core.management import call_command
from django.test import Client

from accounts.models import Player, User
from accounts.removal import ban
from games.archive.models import FinishedGame
from games.auction.models import Lot
from games.groups import membership, rounds
from games.rooms import lifecycle, seating
from games.rooms.models import Room, Seat
from leaderboards.models import Total
from tests.accounts.visits import PASSWORD, log_in, sign_up, who
from tests.groups.test_groups import group_of
from tests.polyzoa.tables import order
from tests.support.play import bid, fresh, guest, member, private_room, refused, run_out, seen_by

# With real commits, so that the caches of a room's players are in use.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def cal(client):
    client.post("/name/", {"name": "Cal"})
    return who(client)


@pytest.fixture
def account():
    return User.objects.create_user("Ana", password=PASSWORD).player


def play_lots(room, player, total):
    while Lot.objects.filter(room=room.code).exclude(revealed_at=None).count() < total:
        if fresh(room).stage == "open":
            bid(room, player, 5000_00)
        run_out(room)


def test_practice_lots_move_but_stay_off_the_board_and_the_next_one_counts(client, cal, account):
    room = lifecycle.practise("auction", cal)
    play_lots(room, cal, 1)
    run_out(room)
    bid(room, cal, 5000_00)
    card = seen_by(room, cal).table

    log_in(client, "Ana")

    assert seen_by(room, account).table == card
    with refused("not_seated"):
        bid(room, cal, 1)
    play_lots(room, account, 2)
    call_command("rebuild_boards")
    assert account.lots_won.count() == FinishedGame.objects.filter(seats__player=account).count() == 2
    assert not Total.objects.filter(listed=True).exists()
    assert all(str(lot.pk) in client.get("/me/", follow=True).text for lot in Lot.objects.all())
    play_lots(room, account, 3)
    assert set(Total.objects.filter(listed=True).values_list("player", "played")) == {(account.pk, 1)}


def test_a_table_in_play_keeps_its_order_and_its_host_and_its_record_verifies(client, cal, account):
    room = private_room(cal, guest(), game="books")
    order(room, cal, "blue", "yes", 30, 10)
    before = seen_by(room, cal).table
    log_in(client, "Ana")
    assert (seen_by(room, account).table, fresh(room).host) == (before, account)
    order(room, account, "blue", "yes", 31, 10)
    run_out(room, 2)
    lifecycle.close(room.code)
    finished = FinishedGame.objects.get()
    assert finished.record["seats"][0] == "Ana"
    assert client.get(finished.get_absolute_url()).status_code == 200


def test_where_both_are_playing_the_account_keeps_its_own_seat(client, cal, account):
    room = private_room(cal, account, guest())
    mine = seen_by(room, account).table
    log_in(client, "Ana")
    assert seen_by(room, account).table.seat == mine.seat
    assert not Seat.objects.get(player=cal).seated
    play_lots(room, account, 1)


def test_a_seat_that_the_account_gave_up_does_not_cost_it_the_guests(client, cal, account):
    room = private_room(guest(), account, cal, game="books", start=False)
    seating.leave(room.code, account)
    log_in(client, "Ana")
    assert Seat.objects.get(player=account).seated


def test_a_group_keeps_one_member_at_the_same_table(client, cal, account):
    playing, twice, barred = (group_of(member(), 2) for _ in range(3))
    for group in playing, twice, barred:
        membership.join(group, cal)
    for group in twice, barred:
        membership.join(group, account)
    membership.leave(barred, account, removed=True)
    rounds.start_round(playing)
    log_in(client, "Ana")
    assert [group.status_of(account) for group in (playing, twice, barred)] == ["in", "in", "removed"]
    assert not cal.memberships.exists()
    assert Seat.objects.get(player=account).room in rounds.live_rooms(playing)


def test_a_banned_account_gains_no_seat(client, cal, account):
    private_room(cal, game="books")
    ban(account)
    log_in(client, "Ana")
    assert not Seat.objects.filter(player=account).exists()


def test_signing_up_from_the_new_room_form_keeps_the_choices():
    client = Client()
    chosen = {"kind": "public", "capacity": "3", "pace": "timed", "clock_seconds": "45"}
    [come_back_to] = parse_qs(urlsplit(client.post("/play/auction/new/", chosen).url).query)["next"]
    assert not Player.objects.exists()
    form = client.get(sign_up(client, next=come_back_to).url).context["form"]
    assert {name: form[name].value() for name in chosen} == chosen
    assert not Room.objects.exists()


def test_an_invite_offers_a_login_that_comes_back_and_says_which_games_stay_behind(client, cal):
    invite = private_room(member(), start=False).get_absolute_url()
    login = f"/accounts/login/?next={invite}"
    assert f'Have an account? <a href="{login}">' in client.get(invite).text
    assert "except any against the account" in client.get(login).text
