"""A game is its stored state and its log, and no move checked against a stale copy gets into the log."""

from functools import partial
from threading import Event, Thread

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.auction.game import AuctionGame
from games.rooms import actions, clock, log, seating, snapshots
from games.rooms.locking import locked
from games.rooms.models import Move, Room, Seat
from games.rules.auction.bidding import PlaceBid
from games.rules.books.orders import PlaceOrder
from tests.polyzoa.tables import buy, order
from tests.support.eventually import PATIENCE_SECONDS
from tests.support.play import bid, fresh, guest, make_due, private_room, refused, run_out, seen_by, send
from tests.support.racing import race

pytestmark = pytest.mark.django_db

MOVES = {
    "auction": lambda room, player: bid(room, player, 100),
    "books": lambda room, player: order(room, player, "wild", "yes", 1, 1),
    "tickets": lambda room, player: buy(room, player, 0),
}


def checked(room, player, move):
    """As a web process checks a move, against its copy of the room."""
    copy = snapshots.load(room.code)
    return actions.check_move(copy.room, copy.current, player.pk, move)[0]


def test_only_a_writer_who_says_so_raises_the_version():
    room = private_room(guest(), start=False)
    with locked(room.code) as held:
        held.seats.update(total=5)
    assert fresh(room).version == room.version
    with locked(room.code) as held:
        held.mark_changed()
    assert fresh(room).version == room.version + 1


def test_a_batch_takes_one_statement_and_changes_nothing_but_the_log(django_assert_num_queries):
    ana, ben = guest(), guest()
    rooms = [private_room(ana, ben) for _ in range(3)]
    before = [*Room.objects.with_state().values(), *Seat.objects.values()]
    batch = [checked(room, player, PlaceBid(100)) for room in rooms for player in (ben, ana)]
    with django_assert_num_queries(1):
        assert log.append(batch) == [True] * 6
    assert [*Room.objects.with_state().values(), *Seat.objects.values()] == before
    # Equal bids keep the order in which they came.
    assert [each.seat for each in snapshots.load(rooms[0].code).current.play.state.auction.standing] == [1, 0]
    assert not any(player.away for player in seen_by(run_out(rooms[0])).players)


@pytest.mark.parametrize("in_one_batch", [True, False])
def test_two_tabs_cannot_spend_the_same_tokens(in_one_batch):
    ana = guest()
    room = private_room(ana, game="books")
    tabs = [checked(room, ana, PlaceOrder(book, "yes", 60, 100)) for book in ("blue", "red")]
    added = log.append(tabs) if in_one_batch else [log.append([each])[0] for each in tabs]
    assert added == [True, False]
    with refused("over_stack"):
        order(room, ana, "red", "yes", 60, 100)
    assert seen_by(room, ana).table.reserved == 6000


@pytest.mark.parametrize(
    "change", [lambda room, ana: run_out(room), lambda room, ana: seating.leave(room.code, ana)]
)
def test_a_move_checked_before_a_step_or_before_leaving_stays_out(change):
    ana = guest()
    room, other = private_room(ana, guest(), guest()), private_room(ana, guest())
    batch = [checked(each, ana, PlaceBid(100)) for each in (room, other)]
    change(room, ana)
    assert log.append(batch) == [False, True]


@pytest.mark.parametrize("game", MOVES)
def test_a_long_log_is_folded_into_the_state_and_nobody_can_tell(game, monkeypatch):
    monkeypatch.setattr(actions, "LONGEST_LOG", 3)
    ana, ben = guest(), guest()
    room = private_room(ana, ben, game=game)
    MOVES[game](room, ben)
    MOVES[game](room, ana)
    now = timezone.now()
    before = [snapshots.view(snapshots.load(room.code), each.pk, now) for each in (ana, ben)]
    MOVES[game](room, ana)
    MOVES[game](room, ana)
    folded = snapshots.load(room.code)
    assert not folded.current.logged and Move.objects.count() == 4
    assert [snapshots.view(folded, each.pk, now) for each in (ana, ben)] == before
    assert not any(player.away for player in seen_by(run_out(room)).players)


def test_rooms_step_together_and_one_that_raises_costs_only_itself(monkeypatch):
    rooms = [private_room(guest(), guest(), game=game) for game in ("books", "tickets", "auction", "auction")]
    codes, step = [room.code for room in rooms], AuctionGame.step
    for room in rooms:
        make_due(room)
    monkeypatch.setattr(
        AuctionGame, "step", lambda game, room, now: 1 / 0 if room.code == codes[2] else step(game, room, now)
    )
    _, alone = clock.advance_together(codes)
    for code in alone:
        clock.advance(code)
    assert [fresh(room).phase for room in rooms] == [2, 2, 1, 2]


def test_a_batch_of_steps_leaves_a_reveal_to_a_transaction_of_its_own():
    ana = guest()
    won, passed, table = (private_room(ana, guest(), game=game) for game in ("auction", "auction", "books"))
    bid(won, ana, 100)
    for room in won, passed, table:
        make_due(room)
    next_due, alone = clock.advance_together([won.code, passed.code, table.code])
    assert alone == {won.code: True} and next_due[table.code] > timezone.now()
    assert [fresh(room).stage for room in (won, passed, table)] == ["open", "open", "review"]
    assert [fresh(room).phase for room in (won, passed, table)] == [1, 2, 2]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_locked_room_holds_up_neither_its_batch_of_moves_nor_of_steps():
    ana = guest()
    stuck, free = (private_room(ana, guest()) for _ in range(2))
    batch = [checked(room, ana, PlaceBid(0)) for room in (stuck, free)]
    make_due(stuck)
    is_locked, may_end = Event(), Event()

    def hold():
        with locked(stuck.code):
            is_locked.set()
            may_end.wait(PATIENCE_SECONDS)
        connection.close()

    (holder := Thread(target=hold)).start()
    is_locked.wait(PATIENCE_SECONDS)
    assert log.append(batch) == [False, True]
    make_due(free)
    clock.advance_together([stuck.code, free.code])
    may_end.set()
    holder.join()
    assert [fresh(room).phase for room in (stuck, free)] == [1, 2]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_step_cannot_read_the_log_while_a_move_is_going_in():
    ana = guest()
    room = private_room(ana, guest())
    move = checked(room, ana, PlaceBid(100))
    make_due(room)
    with transaction.atomic():
        assert log.append([move]) == [True]
        assert race(partial(clock.advance_together, [room.code])) == [({}, {})]
    assert seen_by(run_out(room)).table.result.price == 100


def test_entropy_shows_at_once_although_the_version_stands():
    ana = guest()
    room = private_room(ana, game="books", start=False)
    send(room, ana, type="entropy", entropy="ab" * 16)
    seen = seen_by(room, ana)
    assert (seen.version, seen.table.proof.entropy) == (room.version, ("ab" * 16,))


def test_a_move_counts_as_presence_after_one_that_was_refused():
    ana, ben = guest(), guest()
    room = private_room(ana, ben)
    bid(room, ben, 0)
    with refused("timed_room"):
        send(room, ana, type="typed_bid", text="5", lock_in=True)
    assert seen_by(room, ana).table.my_bid is None
    bid(room, ana, 0)
    assert not any(player.away for player in seen_by(run_out(room)).players)
