from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random
from statistics import correlation, stdev

import pytest

from games.rules.auction import record
from games.rules.auction.bidding import Auction, check_amount, close_street, place_bid
from games.rules.auction.lot import Lot, Position, fingerprint
from games.rules.auction.making import Quote, _holding, make_lot
from games.rules.auction.quality import Quality, measure
from games.rules.refusal import Refusal
from tests.rules.auction.lots import WORTH_300, lot_of

QUOTES = [Quote(f"Market {n}", "", 40, 45 + n) for n in range(7)]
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
    rng = Random(0)
    ratios = [Fraction(lot.high, lot.low) for lot in (make_lot("Any", QUOTES, rng) for _ in range(200))]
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


def test_the_lot_makers_figures_are_right_for_four_known_lots():
    cards = [(9, -1, 3, 2, 1, 4, 2), (1, 8, 2, 5, 3, 3, 7), (6, 2, 9, 1, 8, 4, 1), (5, 7, 6, 9, 4, 8, 1)]
    quality = measure([lot_of(*(10_00 * value for value in row), low=200_00, high=400_00) for row in cards])
    # Worth $200, $290, $310 and $400: the top of the range belongs to the last fifth.
    assert quality.fifths == (Fraction(1, 4), 0, Fraction(1, 2), 0, Fraction(1, 4))
    assert (quality.bad_ranges, quality.repeated_markets, quality.with_a_loser) == (0, 0, Fraction(1, 4))
    totals = list(map(sum, cards))
    threes = zip(*(map(sum, combinations(row, 3)) for row in cards), strict=True)
    assert quality.explained == pytest.approx(min(correlation(three, totals) ** 2 for three in threes))
    # The last place leads its lot's mean by −6, 20, −24 and −33 sevenths.
    assert quality.favour == pytest.approx(10.75 / (stdev([-6, 20, -24, -33]) / 2))


@pytest.mark.parametrize(
    ("low", "high", "is_bad"),
    [(300, 600, 0), (100, 300, 0), (200, 380, 1), (100, 320, 1), (190, 400, 1), (200, 410, 1), (320, 640, 1)],
)
def test_a_good_range_is_round_holds_the_value_and_spans_two_to_three_times_its_bottom(low, high, is_bad):
    others = [make_lot("Any", QUOTES, Random(seed)) for seed in range(3)]
    assert measure([replace(WORTH_300, low=100 * low, high=100 * high), *others]).bad_ranges == is_bad
