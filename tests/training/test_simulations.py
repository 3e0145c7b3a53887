"""Small seeded versions of the simulations in benchmarks/training."""

from random import Random
from statistics import fmean

import pytest

from benchmarks.training import ladder, market, players
from games.auction.training.ladder import LOTS


@pytest.mark.django_db
def test_simulated_players_are_rated_in_order_and_solve_about_three_in_four():
    weak, middling, strong = players.simulate((0.18, 0.075, 0.03), 70, Random(1))
    assert weak.rating < middling.rating < strong.rating
    assert 0.65 <= fmean(result for each in (weak, middling, strong) for result in each.solved[20:]) <= 0.85


def test_good_quotes_earn_and_bad_ones_lose():
    def edge(name):
        sessions = [market.play(market.QUOTERS[name], Random(seed)) for seed in range(5)]
        return fmean(each.spread + each.sharp for each in sessions)

    assert edge("counts, ±4") > edge("counts, ±1") > 0 > edge("never counts, ±2")


def test_the_better_bot_wins_most_matches_and_more_than_it_would_on_raw_profit():
    rng = Random(1)
    margins, profits, _ = map(list, zip(*ladder.play_lots("sharp", "novice", 300, rng), strict=True))
    assert ladder.share_won(margins, LOTS, rng) > max(0.8, ladder.share_won(profits, LOTS, rng))
