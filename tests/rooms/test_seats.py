from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import Player
from games.rooms import janitor, lifecycle, seating
from games.rooms.models import Kind, Pace, Room, Stage
from tests.support.play import bid, fresh, guest, member, private_room, refused, run_out, seen_by

pytestmark = pytest.mark.django_db


def seated(room):
    return [seat.player for seat in room.seated()]


def unseen_for(player, **time):
    Player.objects.filter(pk=player.pk).update(seen_at=timezone.now() - timedelta(**time))


def test_a_private_room_waits_for_its_host():
    host, friend = guest(), guest()
    room = private_room(host, start=False)
    with refused("not_enough_players"):
        lifecycle.start(room.code, host)
    seating.join(room.code, friend)
    with refused("not_host"):
        lifecycle.start(room.code, friend)
    assert fresh(room).stage == Stage.WAITING
    lifecycle.start(room.code, host)
    lifecycle.start(room.code, host)
    assert (fresh(room).stage, fresh(room).phase) == (Stage.OPEN, 1)


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"clock_seconds": 9}, "bad_clock"),
        ({"clock_seconds": 121}, "bad_clock"),
        ({"capacity": 5}, "bad_capacity"),
    ],
)
def test_a_hosts_choices_have_limits(choices, code):
    with refused(code):
        private_room(guest(), **choices)
    assert not Room.objects.exists()


def test_a_full_room_refuses_and_joining_twice_is_harmless():
    host, friend = guest(), guest()
    room = private_room(host, friend, capacity=2)
    seating.join(room.code, friend)
    with refused("room_full"):
        seating.join(room.code, guest())
    assert seated(room) == [host, friend]


def test_public_rooms_are_when_ready_and_for_registered_people():
    room = lifecycle.create_room("auction", Kind.PUBLIC, member(), pace=Pace.TIMED, clock_seconds=10)
    assert (room.pace, room.clock_seconds) == (Pace.WHEN_READY, 30)
    with refused("sign_up_first"):
        seating.join(room.code, guest())
    with refused("not_host"):
        seating.add_bot(room.code, room.host, "sharp")


def test_one_public_auction_seat_at_a_time():
    player = member()
    mine, other = (lifecycle.create_room("auction", Kind.PUBLIC, host) for host in (player, member()))
    with refused("seated_elsewhere"):
        seating.join(other.code, player)
    assert lifecycle.quick_join("auction", player) == mine
    seating.leave(mine.code, player)
    assert player in seated(seating.join(other.code, player))


def test_quick_join_seats_you_beside_someone_who_is_really_there():
    gone, here = member(), member()
    deserted = lifecycle.quick_join("auction", gone)
    unseen_for(gone, minutes=3)
    room = lifecycle.quick_join("auction", here)
    assert room != deserted
    assert lifecycle.quick_join("auction", member()) == room
    assert run_out(room).stage == Stage.OPEN
    janitor.tidy_waiting_rooms()
    assert seated(deserted) == []


def test_practice_starts_at_once_and_admits_nobody_else():
    player = guest()
    room = lifecycle.practise("auction", player)
    assert (room.stage, room.pace) == (Stage.OPEN, Pace.WHEN_READY)
    assert [each.name for each in seated(room)[1:]] == ["Novice", "Steady", "Sharp"]
    assert lifecycle.practise("auction", player) == room
    seating.leave(room.code, player)
    with refused("not_invited"):
        seating.join(room.code, guest())


def test_only_a_first_practice_lot_holds_the_clock():
    player = guest()
    room = lifecycle.practise("auction", player)
    assert seen_by(room, player).remaining_ms is None
    bid(room, player, 10**9)
    run_out(room, 2)
    assert (seen_by(room).round, seen_by(room).hinted) == (2, False)
    assert 0 < seen_by(room).remaining_ms <= 30_000


def test_the_hosts_role_passes_on_when_they_leave_or_vanish():
    first, second, third = guest(), guest(), guest()
    room = private_room(first, second, third, start=False)
    seating.leave(room.code, first)
    assert fresh(room).host == second
    unseen_for(second, minutes=3)
    janitor.tidy_waiting_rooms()
    assert (fresh(room).host, seated(room)) == (third, [second, third])


def test_a_room_lasts_until_it_has_been_empty_for_thirty_days():
    ana, ben = guest(), guest()
    unused, played = private_room(ana, start=False), private_room(ana, ben)
    run_out(played, 3)
    seating.leave_everywhere(ana)
    seating.leave_everywhere(ben)
    run_out(played)
    with time_machine.travel(timedelta(days=29, hours=23)):
        janitor.clear_empty_rooms()
    assert fresh(unused).stage == Stage.WAITING
    with time_machine.travel(timedelta(days=30, hours=1)):
        janitor.clear_empty_rooms()
    assert list(Room.objects.values_list("code", "stage")) == [(played.code, Stage.ENDED)]
    assert played.lots.count() == 1


def test_rooms_per_player_are_limited(settings):
    settings.OPEN_ROOMS_PER_PLAYER = 2
    player = guest()
    rooms = [private_room(player, start=False) for _ in range(2)]
    with refused("too_many_rooms"):
        private_room(player, start=False)
    seating.leave(rooms[0].code, player)
    assert private_room(player, start=False).host == player


def test_a_person_can_make_rooms_only_so_fast(settings):
    settings.NEW_ROOMS_PER_MINUTE = 2
    player = guest()
    for _ in range(2):
        lifecycle.close(lifecycle.practise("books", player).code)
    with refused("too_fast"):
        lifecycle.practise("books", player)
    assert private_room(guest(), start=False)
    with time_machine.travel(timedelta(seconds=61)):
        assert lifecycle.practise("books", player).stage == Stage.WAITING


@pytest.mark.parametrize("game", ["auction", "books"])
def test_a_room_closed_with_no_game_played_is_cleared_away(game):
    room = private_room(guest(), game=game, start=False)
    lifecycle.close(room.code)
    for days, left in (29, 1), (31, 0):
        with time_machine.travel(timedelta(days=days)):
            janitor.clear_empty_rooms()
        assert Room.objects.count() == left
