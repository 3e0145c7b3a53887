from random import Random

import pytest

from games.offline.ranking import Result, standings
from games.rules.intervals import student


def duplicate(skills, deals, rng, noise=10):
    """Two-seat tables, where the cards of a seat matter far more than skill does."""
    for deal in range(deals):
        cards = [rng.gauss(0, 1000), rng.gauss(0, 1000)]
        for index, entry in enumerate(rng.sample(sorted(skills), len(skills))):
            yield Result(entry, deal, index % 2, cards[index % 2] + skills[entry] + rng.gauss(0, noise))


def test_the_cards_cancel_and_close_entries_share_a_range_of_places():
    skills = {"weak": -20, "twin": 0, "other twin": 0, "strong": 20}
    first, second, third, last = standings(list(skills), duplicate(skills, 200, Random(1)))
    assert (first.entry, first.best_place, first.worst_place, first.level_with) == ("strong", 1, 1, ())
    assert first.score.mean == pytest.approx(20 + 20 / 3, abs=first.score.margin)
    assert first.score.margin < 3
    assert (second.best_place, second.worst_place, second.level_with) == (2, 3, (third.entry,))
    assert (last.entry, last.place, last.best_place, last.deals) == ("weak", 4, 4, 200)


def test_equal_entries_are_seldom_told_apart():
    skills, rng = dict.fromkeys(range(10), 0), Random(2)
    lines = [line for _ in range(60) for line in standings(list(skills), duplicate(skills, 20, rng))]
    assert sum(len(line.level_with) < 9 for line in lines) / len(lines) < 0.08


def test_a_bot_is_compared_with_but_not_listed_and_an_entry_with_no_result_is_last():
    results = [Result("a", 1, 0, 5), Result("bot", 1, 0, 8), Result("bot", 1, 0, 10), Result("b", 1, 1, 99)]
    a, b = standings(["b", "a"], results)
    assert (a.entry, a.score.mean, a.score.margin, a.level_with) == ("a", -4, None, ("b",))
    assert (b.place, b.deals) == (2, 0)


def test_equal_scores_share_a_place():
    results = [Result(entry, deal, 0, deal) for entry in "ab" for deal in range(9)]
    assert [(line.place, line.worst_place) for line in standings("ab", results)] == [(1, 2), (1, 2)]


@pytest.mark.parametrize(
    ("freedom", "confidence", "t"), [(4, 0.95, 2.776), (4, 0.999, 8.61), (30, 0.99, 2.75)]
)
def test_students_t_agrees_with_the_tables(freedom, confidence, t):
    assert student(freedom, confidence) == pytest.approx(t, rel=0.02)
