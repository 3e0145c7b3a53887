import pytest

from games.rules import rating
from games.rules.rating import Familiarity, Rating, Rival, updated

SETTLED = Rating(1600, 50)


def change(margin, rivals):
    return updated(SETTLED, margin, rivals).value - SETTLED.value


@pytest.mark.parametrize("rivals", [1, 2, 3])
def test_the_change_is_linear_in_the_margin_so_risk_gains_nothing(rivals):
    table = [Rival(Rating(1400 + 90 * seat, 80), 0, 1 / (1 + seat)) for seat in range(rivals)]
    assert change(20_00 + 300_00, table) + change(20_00 - 300_00, table) == pytest.approx(
        2 * change(20_00, table)
    )
    assert updated(SETTLED, 300_00, table).deviation == updated(SETTLED, 0, table).deviation


def test_a_margin_that_the_ratings_predicted_changes_only_the_deviation():
    after = updated(SETTLED, 10_00, [Rival(Rating(1500, 50), 0)])
    assert after.value == 1600
    assert after.deviation < 50


def test_a_rivals_gain_costs_as_much_as_my_own_earns():
    assert change(0, [Rival(SETTLED, 30_00)]) == pytest.approx(-change(30_00, [Rival(SETTLED, 0)]))
    assert change(30_00, [Rival(SETTLED, 0)]) > change(30_00, [Rival(Rating(1600), 0)]) > 0


def test_time_away_makes_a_rating_provisional_but_never_less_sure_than_a_new_one():
    days = SETTLED.days_until_provisional()
    assert not SETTLED.after(days - 1).is_provisional
    assert SETTLED.after(days + 1).is_provisional
    assert SETTLED.after(100_000) == Rating(1600, rating.FIRST_DEVIATION)


def test_lots_with_one_rival_weigh_less_and_less_and_recover_with_time():
    familiarity, weights = Familiarity(), []
    for _ in range(200):
        weights.append(familiarity.weight)
        familiarity = familiarity.after_a_lot()
    assert weights[0] == 1
    assert weights == sorted(set(weights), reverse=True)
    assert sum(weights) < rating.MOST_WEIGHT_PER_RIVAL
    assert familiarity.after(rating.FAMILIARITY_HALF_LIFE_DAYS).weight == pytest.approx(0.5, abs=0.01)


def test_one_rival_cannot_establish_a_rating_in_a_sitting():
    mine, familiarity = Rating(), Familiarity()
    for _ in range(2000):
        mine = updated(mine, 80_00, [Rival(SETTLED, 0, familiarity.weight)])
        familiarity = familiarity.after_a_lot()
    assert mine.is_provisional
