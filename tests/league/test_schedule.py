from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest

from games.offline.schedule import schedule


@pytest.mark.parametrize(("entries", "seats"), [(2, 2), (3, 1), (5, 4), (30, 4), (9, 8), (200, 4)])
def test_everyone_plays_each_deal_once_and_has_each_seat_once_a_round(entries, seats):
    deals = schedule(entries, seats, Random(0))
    for _ in range(3):
        held = Counter()
        for tables in islice(deals, seats):
            players = sorted(player for table in tables for player in table)
            assert players == list(range(len(players))) and entries <= len(players) < entries + seats
            held.update((player, seat) for table in tables for seat, player in enumerate(table))
        assert set(held.values()) == {1} and len(held) == len(players) * seats


def test_every_pair_meets_about_equally_often():
    at_a_table, in_a_seat = Counter(), Counter()
    for tables in islice(schedule(32, 4, Random(0)), 600):
        at_a_table.update(pair for table in tables for pair in combinations(sorted(table), 2))
        in_a_seat.update(pair for seat in zip(*tables, strict=True) for pair in combinations(sorted(seat), 2))
    assert len(at_a_table) == len(in_a_seat) == 32 * 31 / 2
    # The means are 58 and 135. Drawing at random gives spreads of about 45 and 120.
    assert max(at_a_table.values()) - min(at_a_table.values()) <= 12
    assert max(in_a_seat.values()) - min(in_a_seat.values()) <= 40
