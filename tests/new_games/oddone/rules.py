"""Odd One Out: everyone picks a number in the open, and scores it unless a rival picked it too."""

from dataclasses import dataclass
from typing import Literal

from games.rules.records import FORMAT, expect, read
from games.rules.refusal import Refusal

HIGHEST = 5


@dataclass(frozen=True)
class Pick:
    """Set my number."""

    number: int
    type: Literal["pick"] = "pick"


@dataclass(frozen=True)
class OddOneView:
    """A seat that hasn't picked has 0."""

    picks: tuple[int, ...]
    game: Literal["oddone"] = "oddone"


@dataclass(frozen=True)
class _Recorded:
    id: str
    seats: tuple[str, ...]
    picks: tuple[int, ...]
    result: tuple[int, ...]


def pick(picks, seat, number):
    if not 1 <= number <= HIGHEST:
        raise Refusal("bad_pick", f"Pick 1 to {HIGHEST}.")
    return [number if index == seat else picked for index, picked in enumerate(picks)]


def scores(picks):
    return [number if picks.count(number) == 1 else 0 for number in picks]


def record(game_id, picks):
    return {
        "format": FORMAT,
        "game": "oddone",
        "id": game_id,
        "seats": [],
        "picks": picks,
        "result": scores(picks),
    }


def check(record):
    recorded = read(_Recorded, record)
    expect("result", list(recorded.result), scores(recorded.picks))
    yield "Only the numbers that one seat picked have scored."
