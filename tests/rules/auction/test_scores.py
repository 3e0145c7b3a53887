from fractions import Fraction

import pytest

from games.rules import counting
from games.rules.auction import scores
from games.rules.counting import Counted
from tests.rules.auction.lots import dealt, lot_of, played

# The rules' own example: seat 0 holds $80, the Flip is $20, and the lot is worth $330.
EXAMPLE = lot_of(80_00, 40_00, 20_00, 70_00, 30_00, 60_00, 30_00, low=200_00, high=500_00)
LEVEL = {0: 200_00, 1: 200_00}


def heads_up(*streets, lot=EXAMPLE):
    return played(*streets, seats=2, lot=lot)


def test_the_example_in_the_rules():
    auction = heads_up(LEVEL, {0: 1_00})
    assert scores.par(auction, 0, 2) == 350_00
    assert (auction.result.profit, scores.floored_profit(auction)) == (329_00, 50_00)
    assert scores.explain(auction, Counted(50_00, "floor")) == (
        "$50 of this $329 gain counts for the leaderboards. The winner's cards put par at $350, and a gain "
        "counts as if the price had been at least 80% of par, which is $280."
    )


def test_par_reads_only_the_cards_that_the_seat_had_seen():
    auction = dealt(2, EXAMPLE)
    assert [scores.par(auction, 0, street) for street in (1, 2, 3)] == [380_00, 350_00, 370_00]
    assert scores.par(auction, 1, 1) == 340_00


@pytest.mark.parametrize(("card", "expected"), [(900_00, 500_00), (-900_00, 200_00)])
def test_par_stays_within_the_range(card, expected):
    lot = lot_of(card, -card, 60_00, 60_00, 60_00, 60_00, 60_00, low=200_00, high=500_00)
    assert scores.par(dealt(2, lot), 0, 1) == expected


def test_the_floor_is_rounded_up_to_a_cent():
    auction = played({0: 1}, seats=2)
    assert scores.par(auction, 0, 1) == 50_00 + Fraction(6 * 300_00, 7)
    assert scores.price_floor(auction) == 245_72


@pytest.mark.parametrize(
    ("value", "price", "expected"),
    [
        (330, 1, 50),
        (330, 280, 50),
        (330, 300, 30),
        (250, 1, 0),
        (250, 250, 0),
        (250, 260, -10),
        (250, 900, -650),
    ],
)
def test_the_floor_trims_gains_to_no_less_than_nothing_and_never_trims_a_loss(value, price, expected):
    assert scores.gain_after_floor(value, price, floor=280) == expected


def test_an_unclaimed_lot_scores_nothing_and_a_live_one_cannot_be_scored():
    assert scores.floored_profit(heads_up(LEVEL, LEVEL, {})) == 0
    with pytest.raises(ValueError, match="bidding is over"):
        scores.floored_profit(heads_up(LEVEL))


def test_only_the_deciding_street_makes_a_lot_contested():
    assert not scores.is_contested(heads_up(LEVEL, {0: 1}))
    assert not scores.is_contested(heads_up({0: 400_00, 1: 199_99}))
    assert scores.is_contested(heads_up({0: 400_00, 1: 200_00}))


@pytest.mark.parametrize(
    ("lots", "already", "counts"), [(10, 9, True), (11, 10, False), (109, 10, False), (110, 10, True)]
)
def test_ten_uncontested_gains_count_or_one_in_ten_lots(lots, already, counts):
    counted = counting.count(90, 90, contested=False, lots_today=lots, uncontested_today=already)
    assert counted == (Counted(90) if counts else Counted(0, "uncontested"))


def test_the_allowance_touches_neither_losses_nor_contested_gains():
    assert counting.count(-90, -90, contested=False, uncontested_today=10) == Counted(-90)
    assert counting.count(90, 40, contested=True, uncontested_today=10) == Counted(40, "floor")


def test_a_lot_won_or_lost_does_not_count_for_agents_of_one_owner():
    assert counting.seats_sharing_an_owner([7, 8, 7, None]) == {0, 2}
    assert counting.seats_sharing_an_owner([None, None]) == set()
    for profit in (90, -90):
        assert counting.count(profit, profit, contested=True, shares_an_owner=True) == Counted(
            0, "same_owner"
        )
