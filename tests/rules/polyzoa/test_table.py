from collections import Counter
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256

import pytest

from games.rules.polyzoa import table as tables
from games.rules.polyzoa.analysis import Swing, chance_of_total
from games.rules.polyzoa.breakers import TICKETS_LIMITS
from games.rules.polyzoa.deck import BOOKS, EXACT_CARDS, HITS, WILD
from games.rules.polyzoa.proof import check_entropy, lock_delay_ms, shuffle
from tests.rules.polyzoa.tables import FACES, SECRET, refused, table_after


def after_gains(table, *gains):
    for card, gain in zip(FACES, gains, strict=False):
        if table.phase == "review":
            table = tables.end_review(table)
        table = tables.turn(tables.lock(table), card, tuple(map(sum, zip(table.stacks, gain, strict=True))))
    return table


def test_a_card_hits_its_color_its_character_and_itself_and_a_wild_only_wild():
    assert len(BOOKS) == 25
    assert [book for book in BOOKS if "red-ox" in HITS[book]] == ["red", "ox", "red-ox"]
    assert [book for book in BOOKS if WILD in HITS[book]] == [WILD]


def test_the_shuffle_is_uniform():
    decks = 4000
    seen = Counter(pair for seed in range(decks) for pair in enumerate(shuffle(f"seed-{seed}")))
    expected = {card: decks * FACES.count(card) / 19 for card in (*EXACT_CARDS, WILD)}
    chi_squared = sum(
        (seen[position, card] - mean) ** 2 / mean for position in range(19) for card, mean in expected.items()
    )
    # Over shuffles the statistic has mean 19 × 16 = 304 and a deviation of 25.
    assert 304 - 75 < chi_squared < 304 + 75


def test_the_lock_delay_is_the_published_formula():
    assert lock_delay_ms("abc", 7) == int(sha256(b"abc:lock:7").hexdigest()[:8], 16) % 2001


@pytest.mark.parametrize("entropy", ["", "a" * 31, "a" * 33, "g" * 32, "a" * 31 + "\n", "٣" * 32])
def test_entropy_is_32_hex_digits(entropy):
    with refused("bad_entropy"):
        check_entropy(entropy)


@pytest.mark.parametrize(
    ("gains", "tripped"),
    [
        ([(5000, 0)], ()),
        ([(5001, 0)], ("card",)),
        ([(6000, -1000)], ()),
        ([(5000, 0), (0, 5000)], ()),
        ([(5000, 0), (0, 5000), (1, 0)], ("table",)),
        ([(5000, 0), (0, 5001)], ("card", "table")),
    ],
)
def test_a_breaker_trips_on_a_net_loss_of_more_than_its_limit(gains, tripped):
    table = after_gains(table_after(), *gains)
    assert (table.tripped, table.phase) == (tripped, "void" if tripped else "review")
    assert table.places is None


def test_sage_is_outside_the_breakers():
    table = table_after(limits=TICKETS_LIMITS, sage=1)
    assert after_gains(table, (15_000, 9_000)).phase == "review"
    assert after_gains(table, (15_001, -9_000)).phase == "void"


def test_the_last_card_shows_without_a_window_and_equal_stacks_share_a_place():
    table = tables.end_review(after_gains(table_after(seats=3), *[(1, 0, 1)] * 18))
    assert (table.phase, table.window, table.cards, table.places) == ("finished", 18, FACES, (1, 3, 1))
    assert len(table.history) == 20


def test_the_secret_waits_for_the_end():
    with pytest.raises(ValueError, match="phase is window"):
        tables.with_secret(table_after(), SECRET)
    assert tables.with_secret(replace(table_after(), phase="closed"), SECRET).proof.secret == SECRET


def test_the_chance_of_a_total_counts_every_way_to_lose_as_much():
    coin = Swing((0, 1000), actual=1000)
    assert chance_of_total([coin] * 3) == Fraction(1, 8)
    assert chance_of_total([coin, coin, Swing((0, 1000), actual=0)]) == Fraction(1, 2)
