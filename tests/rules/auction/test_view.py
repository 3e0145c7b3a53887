from dataclasses import replace

import pytest

from games.rules.auction.bidding import Bid, place_bid
from games.rules.auction.view import view
from tests.rules.auction.lots import WORTH_300, dealt, lot_of, played

LEVEL = {0: 200_00, 1: 200_00}


def turned(auction, seat):
    shown = {index: card.position for index, card in enumerate(view(auction, seat).cards) if card.position}
    assert all(auction.lot.positions[index] == position for index, position in shown.items())
    return list(shown)


@pytest.mark.parametrize(("seats", "burned"), [(2, 3), (3, 2), (4, 1)])
def test_the_deal_is_private_cards_then_flip_river_and_burn(seats, burned):
    assert [(card.role, card.holder) for card in view(dealt(seats), 0).cards] == [
        *(("private", seat) for seat in range(seats)),
        ("flip", None),
        ("river", None),
        *[("burn", None)] * burned,
    ]


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("closed", [0, 1, 2])
def test_each_street_turns_one_more_card(seats, closed):
    auction = played(*[LEVEL] * closed, seats=seats)
    shared = [seats, seats + 1][:closed]
    for seat in range(seats):
        assert turned(auction, seat) == [seat, *shared]
    for outsider in (None, -1, seats, 6):
        assert turned(auction, outsider) == shared


@pytest.mark.parametrize("seat", [0, None])
def test_sealed_things_change_nothing_that_others_see(seat):
    auction = played(LEVEL, LEVEL)
    other_secrets = lot_of(50_00, 1, 2, 70_00, 30_00, 3, 4)
    changed = replace(place_bid(auction, 1, 123_00), lot=other_secrets, salt="other")
    assert view(changed, seat) == view(auction, seat)


def test_a_seat_sees_its_own_bid_and_the_closed_streets():
    seen = view(place_bid(played(LEVEL), 1, 0), 1)
    assert (seen.my_bid, seen.streets) == (0, ((Bid(0, 200_00), Bid(1, 200_00)),))
    assert (seen.category, seen.low, seen.high) == ("Tech", 180_00, 420_00)


def test_an_early_win_reveals_every_card_and_the_salt():
    auction = played({0: 1})
    seen = view(auction, None)
    assert (tuple(seen.seen), seen.salt, seen.result) == (WORTH_300.positions, auction.salt, auction.result)
