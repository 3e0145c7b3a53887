from random import Random

import pytest

from games.groups.splitting import split, table_sizes


@pytest.mark.parametrize("wanted", [2, 3, 4, 8])
def test_tables_are_even_and_nobody_sits_alone(wanted):
    for people in range(2, 201):
        sizes = table_sizes(people, wanted)
        assert sum(sizes) == people
        assert max(2, max(sizes) - 1) <= min(sizes)
        assert max(sizes) <= max(wanted, 3)
        assert len(sizes) <= -(-people // wanted)


def test_without_a_reshuffle_latecomers_fill_the_gaps():
    tables = split([1, 2, 3, 5, 6, 7, 8, 9], 4, [[1, 2, 3, 4], [5, 6, 7]], Random(1))
    assert [table[:3] for table in tables] == [[1, 2, 3], [5, 6, 7]]
    assert {table[3] for table in tables} == {8, 9}


def test_a_table_too_large_for_the_next_game_is_broken_up():
    tables = split(list(range(8)), 4, [list(range(8))], Random(1))
    assert [sorted(table) for table in tables] == [[0, 1, 2, 3], [4, 5, 6, 7]]
