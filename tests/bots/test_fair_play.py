"""Small, seeded versions of `python -m benchmarks.fair_play`."""

from statistics import fmean

import pytest

from benchmarks.fair_play import boards, players, ratings, report
from games.bots.auction import novice, sharp, steady
from games.bots.rings import RINGS


def test_the_floor_cuts_the_farm_and_hardly_touches_honest_wins():
    profit, floored, counted = boards.gain_per_lot([RINGS["bottom, then a cent"][0]] * 2, 200)
    assert profit > 400_00 > 110_00 > floored > 15_00 > counted
    assert boards.share_trimmed([sharp, steady], 200) <= 0.05


@pytest.mark.parametrize("name", [*list(RINGS)[:4], "overpaying"])
def test_rings_are_flagged_within_thirty_lots(name):
    strategy, seats = RINGS[name]
    assert report.share_flagged([strategy] * seats, trials=6) == 1


@pytest.mark.parametrize("rival", [sharp, players.TIMID["very timid"]])
@pytest.mark.parametrize("name", players.TIMID)
def test_timid_beginners_are_not_flagged(name, rival):
    assert report.share_flagged([players.TIMID[name], rival], trials=2) == 0


def test_taking_out_luck_leaves_under_a_third_of_the_variance():
    by_profit, by_margin = ratings.heads_up(sharp, steady, 400)
    assert by_margin.deviation**2 < by_profit.deviation**2 / 3


def test_ratings_put_the_bots_in_order_and_a_passer_last():
    styles = {"passer": players.passer, "novice": novice, "steady": steady, "sharp": sharp}
    field = [(style, copy) for style in styles for copy in range(1 if style == "passer" else 3)]
    final = ratings.ratings_after(ratings.season(styles, field, range(600)))
    means = {style: fmean(final[name].value for name in field if name[0] == style) for style in styles}
    assert sorted(styles, key=means.get) == list(styles)
