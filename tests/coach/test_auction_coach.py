from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.auction import novice, sharp, steady
from games.bots.auction_grader import analyse
from games.bots.margin import expected_value
from games.bots.master import master
from games.bots.samples import sample_quotes
from games.coach.auction_review import Luck, review
from games.coach.calibration import calibrate
from games.rules.auction.bidding import MAX_BID
from games.rules.auction.game import deal_lot
from games.rules.auction.scores import price_floor
from games.rules.auction.view import view_on
from tests.rules.auction.lots import dealt, lot_of, played
from tests.support.offline import bid_out

LEVEL = {0: 230_00, 1: 230_00, 2: 230_00}
KIND_BURN = lot_of(*[40_00] * 5, 105_00, 105_00)
UNKIND_BURN = lot_of(*[40_00] * 5, -5_00, -5_00)


@pytest.fixture(scope="module")
def auctions():
    catalogue, rng = sample_quotes(), Random(1)
    return [bid_out(deal_lot(catalogue, 3, rng), [novice, steady, sharp]) for _ in range(2000)]


def worth_to_the_winner(auction):
    """The figure that skill rests on, without the work of grading every bid."""
    result = auction.result
    return analyse(view_on(auction, result.winner, result.street)).outlook(result.price).worth_if_won


def test_the_interval_holds_four_in_five_and_the_estimate_beats_the_midpoint(auctions):
    streets = calibrate(auctions)
    assert list(streets) == [1, 2, 3]
    for street in streets.values():
        assert 0.77 <= street.held <= 0.83
        assert street.estimate_error < street.midpoint_error


def test_luck_evens_out(auctions):
    assert abs(fmean(each.result.true_value - worth_to_the_winner(each) for each in auctions)) < 5_00


def test_cards_that_a_seat_had_not_seen_change_no_street():
    first, second = (review(played(LEVEL, LEVEL, LEVEL, lot=lot), 0) for lot in (KIND_BURN, UNKIND_BURN))
    assert (first.streets, first.skill) == (second.streets, second.skill)


def test_later_bids_change_no_earlier_street():
    first, second = (review(played(LEVEL, {0: 230_00, 1: rival}), 0) for rival in (1, 900_00))
    assert first.streets[0] == second.streets[0]
    assert first.streets[1].worth_if_won == second.streets[1].worth_if_won


def test_winning_is_bad_news():
    river = review(played(LEVEL, LEVEL, {0: 260_00}), 0).streets[-1]
    assert river.worth_if_won < river.estimate.mean


def test_keen_rivals_raise_the_worth():
    shy, keen = (played({0: 230_00, 1: rival, 2: rival}, {0: 400_00}) for rival in (190_00, 280_00))
    assert review(shy, 0).streets[1].worth_if_won < review(keen, 0).streets[1].worth_if_won


@pytest.mark.parametrize(
    ("lot", "price", "verdict"),
    [
        (KIND_BURN, 255_00, "earned"),
        (UNKIND_BURN, 255_00, "unlucky"),
        (KIND_BURN, 380_00, "lucky"),
        (UNKIND_BURN, 380_00, "overpaid"),
    ],
)
def test_overpaying_is_told_apart_from_unkind_burn_cards(lot, price, verdict):
    coached = review(played(LEVEL, LEVEL, {0: price}, lot=lot), 0)
    assert coached.verdict == verdict
    assert (coached.luck.burn > 0) == (lot is KIND_BURN)
    assert abs(coached.luck.burn) > abs(coached.luck.rivals)
    assert coached.luck.shared == 0


@pytest.mark.parametrize(
    ("river", "verdict"),
    [
        ({1: 150_00}, "missed"),
        ({}, "missed"),
        ({0: 270_00, 1: 350_00}, "let_go"),
        ({0: 340_00, 1: 350_00}, "escaped"),
    ],
)
def test_a_seat_that_did_not_win_has_neither_skill_nor_luck(river, verdict):
    coached = review(played(LEVEL, LEVEL, river), 0)
    assert (coached.won, coached.skill, coached.luck, coached.verdict) == (False, 0, Luck(), verdict)


def test_all_of_an_uncontested_bargain_is_a_gift_and_not_skill():
    coached = review(played(LEVEL, {0: 1}), 0)
    assert (coached.skill, coached.luck.gift) == (0, coached.streets[-1].worth_if_won - 1)


def test_of_a_contested_bargain_only_the_part_under_the_floor_is_a_gift():
    cheap, fair = (played(LEVEL, LEVEL, {0: price, 1: 180_00}) for price in (180_01, 290_00))
    assert review(cheap, 0).luck.gift == price_floor(cheap) - 180_01
    assert review(cheap, 0).skill > 0 == review(fair, 0).luck.gift


def test_where_each_bid_stood():
    coached = review(played({1: 200_00, 2: 200_00}, {0: 210_00, 1: 220_00}, {0: 410_00, 1: 5}), 0)
    assert [(street.rank, street.best_rival_bid) for street in coached.streets] == [
        (3, 200_00),
        (2, 220_00),
        (1, 5),
    ]
    assert coached.streets[0].worth_if_won is None


def test_a_curated_card_that_dwarfs_the_range_does_not_pin_the_estimate_to_its_end():
    lot = lot_of(5000_00, -4800_00, 0, 0, 0, 0, 0)
    peek = review(played({0: 1}, lot=lot), 0).streets[0]
    assert peek.estimate.low < 220_00 < 380_00 < peek.estimate.high


amounts = st.integers(0, 500_00) | st.integers(0, MAX_BID)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    values=st.lists(st.integers(-200_00, 200_00) | st.integers(-(10**9), 10**9), min_size=7, max_size=7),
    below=amounts,
    above=amounts,
    seats=st.integers(2, 4),
    bids=st.tuples(amounts, amounts, amounts),
)
def test_any_curated_lot_gets_figures_inside_its_range(values, below, above, seats, bids):
    lot = lot_of(*values, low=sum(values) - below, high=sum(values) + above)
    auction = played(*({0: bid, 1: bid} for bid in bids), seats=seats, lot=lot)
    coached = review(auction, 0)
    assert coached.skill + coached.luck.total == coached.profit == auction.result.profit
    for street in coached.streets:
        assert lot.low <= street.estimate.low <= street.estimate.mean <= street.estimate.high <= lot.high
        assert not street.bid or lot.low <= street.worth_if_won <= lot.high
    assert bid_out(dealt(3, lot), [novice, steady, sharp]).result


@pytest.mark.parametrize(("auction", "seat"), [(dealt(), 0), (played({0: 1}), 3)])
def test_only_a_seat_in_a_finished_lot_is_reviewed(auction, seat):
    with pytest.raises(ValueError, match="lot"):
        review(auction, seat)


def test_the_coach_does_not_read_masters_early_bids_as_a_plain_rivals():
    catalogue, rng = sample_quotes(), Random(2)
    lots = [bid_out(deal_lot(catalogue, 4, rng), [master] * 4) for _ in range(300)]
    errors = [worth_to_the_winner(each) - expected_value(each) for each in lots]
    assert abs(fmean(errors)) < 4_00
