"""The trainer's rating arithmetic. An attempt is a game of Elo between a player and one level of one kind.

The games' own ratings measure a margin in dollars. A puzzle is only right or wrong, so it needs this instead.
"""

from collections.abc import Mapping
from math import exp, log10
from random import Random
from typing import TypeVar

FIRST_RATING = 1000.0
LOWEST_RATING = 400.0
# A rating is provisional, and is not listed, until this many rated puzzles.
ESTABLISHED_AFTER = 30
TARGET_SUCCESS = 0.75
# How far from the ideal difficulty a served puzzle typically is, in rating points.
VARIETY = 90
HARD_MODE_BONUS = 200

_SCALE = 400
Key = TypeVar("Key")


def chance(player: float, puzzle: float) -> float:
    return 1 / (1 + 10 ** ((puzzle - player) / _SCALE))


def player_change(rating: float, attempts: int, puzzle: float, correct: bool) -> float:
    """A newcomer's rating moves quickly, and settles as the attempts add up."""
    step = max(24, 1600 / (attempts + 10))
    return max(step * (correct - chance(rating, puzzle)), LOWEST_RATING - rating)


def theme_change(theme_rating: float, attempts: int, puzzle: float, correct: bool) -> float:
    """The change in how far a theme stands above or below the player's overall rating."""
    return max(16, 480 / (attempts + 10)) * (correct - chance(theme_rating, puzzle))


def puzzle_change(puzzle: float, attempts: int, player: float, player_attempts: int, correct: bool) -> float:
    """A level starts at a guess, so it moves quickly at first too. A provisional player moves it less."""
    trust = min(1, player_attempts / ESTABLISHED_AFTER)
    return trust * max(3, 1600 / (attempts + 50)) * (chance(player, puzzle) - correct)


def ideal_difficulty(rating: float) -> float:
    return rating - _SCALE * log10(TARGET_SUCCESS / (1 - TARGET_SUCCESS))


def choose(distances: Mapping[Key, float], rng: Random) -> Key:
    """One of the keys at random, favouring those whose rating is the least distance from the one wanted."""
    nearest = min(distance**2 for distance in distances.values())
    weights = [exp((nearest - distance**2) / (2 * VARIETY**2)) for distance in distances.values()]
    return rng.choices(list(distances), weights)[0]
