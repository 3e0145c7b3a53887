from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from games.rules.auction import record
from games.rules.auction.bidding import Auction, check_amount, close_street, place_bid
from games.rules.auction.lot import Lot, Position, fingerprint
from games.rules.auction.making import Quote, _holding, make_lot
from games.rules.auction.quality import Quality
from games.rules.refusal import Refusal

JUST_MET = Quality(
    bad_ranges=0,
    repeated_markets=0,
    fifths=(Fraction(1, 10), Fraction(3, 10), *[Fraction(1, 5)] * 3),
    explained=0.2,
    with_a_loser=Fraction(35, 100),
    favour=4,
)


def test_the_cap_is_a_billion_dollars():
    check_amount(100_000_000_000)
    with pytest.raises(Refusal, match=r"\$1,000,000,000\."):
        check_amount(100_000_000_001)


def test_a_ranges_top_is_two_to_three_times_its_bottom():
    quotes, rng = [Quote(f"Market {n}", "", 40, 45 + n) for n in range(7)], Random(0)
    ratios = [Fraction(lot.high, lot.low) for lot in (make_lot("Any", quotes, rng) for _ in range(200))]
    assert (min(ratios), max(ratios)) == (2, 3)


@pytest.mark.parametrize(
    ("move", "target", "held"),
    [(10, 1, 5), (10, 324, 30), (10, 326, 35), (-10, 326, -35), (10, -1_260, -130), (10, 10_260, 1_050)],
)
def test_a_card_gets_the_side_and_the_round_size_closest_to_its_target(move, target, held):
    assert _holding(move, target) == held


@pytest.mark.parametrize(
    "change",
    [
        {"fifths": (Fraction(99, 1000), *JUST_MET.fifths[1:])},
        {"fifths": (Fraction(301, 1000), *JUST_MET.fifths[1:])},
        {"explained": 0.199},
        {"with_a_loser": Fraction(349, 1000)},
        {"favour": 4.01},
    ],
)
def test_each_figure_asked_of_the_lot_maker_is_held_to_its_limit(change):
    assert JUST_MET.shortfalls == []
    assert replace(JUST_MET, **change).shortfalls == list(change)


@pytest.mark.parametrize("ends", [(686, 1_400), (300, 686)])
def test_a_record_may_have_the_outermost_prices_and_its_value_at_either_end_of_its_range(ends):
    lot = Lot("Any", *ends, tuple(Position(f"Market {n}", "YES", 1, 99, 1) for n in range(7)))
    auction = Auction("lot", "5a" * 32, fingerprint("lot", "5a" * 32, lot), lot, seats=2)
    *_, last = record.check(record.build(close_street(place_bid(auction, 0, 86)), ["a", "b"]))
    assert last == "The winner paid $0.86 and made +$6."
