import pytest

from games.rules.auction.bidding import MAX_BID, Bid, Result, close_street, place_bid
from games.rules.auction.lot import Position
from games.rules.refusal import Refusal
from tests.rules.auction.lots import dealt, played

LEVEL = {0: 200_00, 1: 200_00}


def test_a_position_is_worth_its_move_times_its_size():
    assert Position("Up?", "YES", 40, 65, 200).value == 50_00
    assert Position("Down?", "NO", 60, 40, 100).value == -20_00


@pytest.mark.parametrize(
    ("before", "top", "wins"),
    [((), 150_00, True), ((), 149_99, False), ((LEVEL,), 120_00, True), ((LEVEL,), 119_99, False)],
)
def test_exactly_the_gap_is_enough_for_an_early_win(before, top, wins):
    result = played(*before, {0: 100_00, 1: top, 2: 10_00}).result
    assert result == (Result(300_00, len(before) + 1, 1, top, 300_00 - top) if wins else None)


@pytest.mark.parametrize("before", [(), (LEVEL,)])
@pytest.mark.parametrize("others", [{}, {0: 0, 1: 0}])
def test_a_lone_bid_wins_early(before, others):
    assert played(*before, {**others, 2: 1}).result.winner == 2


def test_any_lead_wins_the_river():
    assert played(LEVEL, LEVEL, {0: 200_00, 1: 200_01}).result.winner == 1


def test_the_earliest_of_equal_bids_wins_the_river():
    assert played(LEVEL, LEVEL, {2: 200_00, 0: 200_00, 1: 200_00}).result.winner == 2


@pytest.mark.parametrize(("again", "winner"), [([200_00], 0), ([190_00, 200_00], 1)])
def test_only_a_changed_bid_gets_a_new_time(again, winner):
    auction = place_bid(place_bid(played(LEVEL, LEVEL), 0, 200_00), 1, 200_00)
    for amount in again:
        auction = place_bid(auction, 0, amount)
    assert close_street(auction).result.winner == winner


def test_only_a_seats_last_bid_stands():
    assert place_bid(place_bid(dealt(), 0, 500_00), 0, 0).standing == (Bid(0, 0),)


def test_a_bid_is_free_of_earlier_ones_and_a_pass_lasts_one_street():
    assert played({**LEVEL, 2: 0}, LEVEL, {0: 1_00, 2: 2_00}).result == Result(300_00, 3, 2, 2_00, 298_00)


def test_a_street_of_passes_moves_on():
    auction = played({0: 0}, {})
    assert (auction.result, auction.street) == (None, 3)


@pytest.mark.parametrize("river", [{}, {0: 0, 1: 0, 2: 0}])
def test_a_lot_with_no_river_bid_is_unclaimed_whatever_came_before(river):
    assert played(LEVEL, LEVEL, river).result == Result(300_00, 3, None, 0, 0)


@pytest.mark.parametrize(("bid", "profit"), [(250_00, 50_00), (300_00, 0), (MAX_BID, 300_00 - MAX_BID)])
def test_profit_is_the_true_value_less_the_winning_bid(bid, profit):
    assert played({0: bid}).result.profit == profit


@pytest.mark.parametrize(
    ("auction", "seat", "amount", "code"),
    [
        (dealt(), 0, -1, "bad_amount"),
        (dealt(), 0, 1_000_000_000_00 + 1, "bid_too_large"),
        (dealt(), 3, 1, "not_dealt_in"),
        (dealt(), -1, 1, "not_dealt_in"),
        (played({0: 1}), 1, 5, "not_open"),
    ],
)
def test_refusals(auction, seat, amount, code):
    with pytest.raises(Refusal) as refused:
        place_bid(auction, seat, amount)
    assert refused.value.code == code


def test_closing_a_finished_lot_changes_nothing():
    assert close_street(played({0: 1})) == played({0: 1})
