"""What a process remembers of a room must never outlast the change that makes it untrue."""

from contextlib import suppress

import pytest
from django.db import transaction
from django.utils import timezone

from games.auction.game import AuctionGame
from games.rooms import seating, snapshots
from games.rooms.locking import locked
from games.rooms.memory import cached_per_room_version, forget_all
from games.rooms.models import Seat
from tests.polyzoa.tables import buy, order
from tests.support.play import bid, fresh, guest, private_room, refused, run_out, seen_by, send

# Nothing is remembered until it has been committed.
pytestmark = pytest.mark.django_db(transaction=True)

MOVES = {
    "auction": lambda room, player: bid(room, player, 100),
    "books": lambda room, player: order(room, player, "wild", "yes", 1, 1),
    "tickets": lambda room, player: buy(room, player, 0),
}


def change(room):
    with locked(room.code) as held:
        held.mark_changed()
    return fresh(room)


def test_an_answer_is_kept_until_the_version_rises():
    room, reads = private_room(guest(), start=False), iter("abc")
    recall = cached_per_room_version(lambda _: next(reads))
    assert [recall(room), recall(fresh(room)), recall(change(room))] == ["a", "a", "b"]


def test_an_answer_from_a_version_that_was_rolled_back_is_not_kept():
    room, reads = private_room(guest(), start=False), iter("abc")
    recall = cached_per_room_version(lambda _: next(reads))
    with suppress(ZeroDivisionError), transaction.atomic():
        assert recall(change(room)) == "a"
        raise ZeroDivisionError
    assert recall(change(room)) == "b"


def test_no_caller_can_spoil_a_cached_answer():
    room = private_room(guest(), start=False)
    recall = cached_per_room_version(lambda room: list(room.seats.all()))
    for _ in range(2):
        recall(room)[0].total = 99
    assert recall(room)[0].total == 0


def test_a_writer_who_says_nothing_still_raises_the_version_and_reads_its_own_write():
    room = private_room(guest(), start=False)
    total = cached_per_room_version(lambda room: room.seats.get().total)
    assert total(room) == 0
    with locked(room.code) as held:
        held.seats.update(total=5)
        assert total(held) == 5
    assert (fresh(room).version, total(fresh(room))) == (room.version + 1, 5)


def test_reading_or_a_sealed_write_leaves_the_version():
    room = private_room(guest(), start=False)
    with locked(room.code) as held:
        held.seats.filter(total=1).update(total=held.seats.count())
    with locked(room.code, sealed=True) as held:
        held.seats.update(acted_phase=1)
    assert fresh(room).version == room.version


def test_a_fault_in_loading_is_raised_unless_the_room_has_moved_on(monkeypatch):
    room = private_room(guest(), guest())
    snapshot, load = snapshots.load(room.code), AuctionGame.load
    monkeypatch.setattr(
        AuctionGame, "load", lambda game, read: 1 / 0 if read.version == room.version else load(game, read)
    )
    with pytest.raises(ZeroDivisionError):
        snapshots.reload(snapshot)
    change(room)
    assert snapshots.reload(snapshot).room.version == room.version + 1


@pytest.mark.parametrize("game", MOVES)
def test_a_reloaded_room_equals_one_read_from_nothing(game):
    players = guest(), guest()
    room = private_room(*players, game=game)
    snapshot = snapshots.load(room.code)

    def check():
        again, now = snapshots.reload(snapshot), timezone.now()
        forget_all()
        whole = snapshots.load(room.code)
        assert snapshots.view(again, players[0].pk, now) == snapshots.view(whole, players[0].pk, now)
        return whole

    for _ in range(4):
        for player in players if fresh(room).stage == "open" else ():
            MOVES[game](room, player)
            snapshot = check()
        run_out(room)
        snapshot = check()


def test_a_second_move_and_its_echo_take_three_and_two_statements(django_assert_max_num_queries):
    ana = guest()
    room = private_room(ana, guest())
    bid(room, ana, 100)
    snapshot = snapshots.load(room.code)
    # With the helper's own read, BEGIN and COMMIT.
    with django_assert_max_num_queries(6):
        bid(room, ana, 200)
    with django_assert_max_num_queries(2):
        assert snapshots.view(snapshots.reload(snapshot), ana.pk, timezone.now()).table.my_bid == 200


def test_entropy_shows_at_once_although_the_version_stands():
    ana = guest()
    room = private_room(ana, game="books", start=False)
    snapshot = snapshots.load(room.code)
    send(room, ana, type="entropy", entropy="ab" * 16)
    seen = snapshots.view(snapshots.reload(snapshot), ana.pk, timezone.now())
    assert (seen.version, seen.table.proof.entropy) == (room.version, ("ab" * 16,))


def test_a_player_who_has_left_cannot_move_from_a_remembered_seat():
    ana = guest()
    room = private_room(ana, guest(), guest())
    bid(room, ana, 100)
    seating.leave(room.code, ana)
    with refused("not_seated"):
        bid(room, ana, 200)


def test_a_move_counts_as_presence_after_one_that_was_refused():
    ana, ben = guest(), guest()
    room = private_room(ana, ben)
    bid(room, ben, 0)
    with refused("timed_room"):
        send(room, ana, type="ready")
    bid(room, ana, 0)
    assert set(Seat.objects.values_list("acted_phase", flat=True)) == {room.phase}
    assert not any(player.away for player in seen_by(run_out(room)).players)
