"""A game as it is offered offline: its rules, its bots, and the words for its results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from games.rules.game import Rules

USUAL_SEATS = 4

Strategy = Callable[[Any], Any]


def always_pass(view: object) -> list[Any]:
    return []


@dataclass(frozen=True)
class OfflineGame:
    """Only the rules are needed. A game that names no bots gets one that always passes.

    `usual` are the bots of a simulation that names none, weakest first. `stand_in` is the bot that fills
    spare seats. `house` plays the seats that the rules add by themselves. A score of `per_unit` is shown as
    one `unit`.
    """

    rules: Rules[Any]
    bots: Mapping[str, Strategy] = field(default_factory=lambda: {"pass": always_pass})
    usual: tuple[str, ...] = ("pass",) * USUAL_SEATS
    stand_in: str = "pass"
    house: Mapping[str, Strategy] = field(default_factory=dict)
    noun: str = "game"
    unit: str = "points"
    per_unit: int = 1


# Returns the games on offer, by key. Worker processes call it too, so it must be a module-level function.
Offered = Callable[[], Mapping[str, OfflineGame]]
