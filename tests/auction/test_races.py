from functools import partial

import pytest
from django.db import transaction

from accounts.models import Player
from accounts.players import lock_player, note_seen
from games.auction.models import Lot
from games.rooms import lifecycle, seating
from games.rooms.actions import act
from games.rooms.clock import advance
from games.rooms.models import Pace, Room
from games.rules.auction.bidding import PlaceBid
from games.rules.refusal import Refusal
from games.rules.room import Ready
from leaderboards.models import Entry
from tests.support.lots import lot_in
from tests.support.play import bid, fresh, guest, make_due, member, private_room, public_room, seen_by
from tests.support.racing import race

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def test_racing_bids_all_land_in_one_order():
    players = [guest() for _ in range(4)]
    room = private_room(*players)
    moves = [
        partial(act, room.code, player.pk, 1, PlaceBid(amount)) for player in players for amount in (1, 2, 3)
    ]
    assert race(*moves) == [None] * 12
    assert room.moves.count() == 12 and len(lot_in(room).auction.standing) == 4


def test_a_doubled_advance_reveals_and_scores_once(caplog):
    ana = member()
    room = public_room(ana, member())
    bid(room, ana, 100)
    make_due(room)
    race(*[partial(advance, room.code)] * 6)
    assert fresh(room).phase == room.phase + 1
    assert Entry.objects.count() == 2
    assert seen_by(room).totals[0].total == Lot.objects.get().profit
    assert "could not advance" not in caplog.text


def test_a_bid_racing_the_close_is_either_refused_or_counted():
    for _ in range(5):
        ana, ben = guest(), guest()
        room = private_room(ana, ben, pace=Pace.WHEN_READY)
        act(room.code, ana.pk, 1, Ready())
        outcome, _ = race(
            partial(act, room.code, ana.pk, 1, PlaceBid(9)), partial(act, room.code, ben.pk, 1, Ready())
        )
        counted = [placed.amount for placed in seen_by(room).table.streets[0]]
        assert counted == ([] if isinstance(outcome, Refusal) else [9])


def test_the_last_seat_goes_to_one_of_those_who_race_for_it():
    room = private_room(guest(), capacity=2, start=False)
    outcomes = race(*[partial(seating.join, room.code, guest()) for _ in range(4)])
    assert [outcome.code for outcome in outcomes if isinstance(outcome, Refusal)] == ["room_full"] * 3


def test_people_who_ask_together_get_the_same_room():
    race(*[partial(lifecycle.quick_join, "auction", member()) for _ in range(4)])
    assert len(Room.objects.get().seated()) == 4


def test_a_double_click_makes_one_practice_room():
    race(*[partial(lifecycle.practise, "auction", guest())] * 4)
    assert Room.objects.count() == 1


def test_racing_requests_cannot_pass_the_limit_on_rooms(settings):
    settings.OPEN_ROOMS_PER_PLAYER = 1
    race(*[partial(private_room, guest(), start=False)] * 4)
    assert Room.objects.count() == 1


def test_noting_presence_does_not_wait_for_a_player_who_is_being_scored():
    scored, other = guest(), guest()
    with transaction.atomic():
        lock_player(scored)
        race(partial(note_seen, scored.pk, other.pk))
    assert list(Player.objects.filter(seen_at__gt=other.seen_at)) == [other]
