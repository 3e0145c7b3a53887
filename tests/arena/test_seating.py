from collections import Counter
from random import Random

import pytest

from games.arena.models import MAX_ENTRIES
from games.arena.seating import Place, draw_tables


def places(count, first=0, strategy=""):
    return [Place(first + number, strategy) for number in range(count)]


@pytest.mark.parametrize("bots", [1, 3, 4])
def test_any_number_of_agents_sits_once_at_equal_tables_with_every_bot(bots):
    for agents in range(1, MAX_ENTRIES + 1):
        tables = draw_tables(places(agents), places(bots, 1000, "bot"), 4, Random(agents))
        sittings = Counter(place.player_id for table in tables for place in table)
        assert len(tables) >= 2 and len({len(table) for table in tables}) == 1
        assert all(len(set(table)) == len(table) <= 4 for table in tables)
        assert [sittings[agent] for agent in range(agents)] == [1] * agents
        assert len(sittings) == agents + bots


def test_seats_are_drawn_evenly():
    rng = Random(0)
    draws = [draw_tables(places(5), places(4, 1000, "bot"), 4, rng) for _ in range(2000)]
    seats = Counter(table.index(Place(0)) for tables in draws for table in tables if Place(0) in table)
    assert sorted(seats) == [0, 1, 2, 3] and all(430 < count < 570 for count in seats.values())
