"""What the games' encodings share. An encoding turns a view into numbers, and numbers into commands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from games.rules.polyzoa.breakers import headroom
from games.rules.polyzoa.deck import EXACT_CARDS, WILD, WILDS
from games.rules.polyzoa.table import STARTING_STACK, WINDOWS
from games.rules.polyzoa.view import TableView

Vector = NDArray[np.float32]

TABLE_FEATURES = 7 + len(EXACT_CARDS) + 1


@dataclass(frozen=True)
class Encoding:
    """Both spaces are flat boxes from −1 to 1, whose size doesn't depend on the number of seats.

    `decode` gives only legal commands, whatever the action.
    """

    observation_size: int
    action_size: int
    features: Callable[[Any], Iterator[float]]
    decode: Callable[[Any, Sequence[float]], list[Any]]

    def observation_space(self) -> Box:
        return Box(-1, 1, (self.observation_size,), np.float32)

    def action_space(self) -> Box:
        return Box(-1, 1, (self.action_size,), np.float32)

    def observe(self, view: object) -> Vector:
        return np.fromiter(self.features(view), np.float32).clip(-1, 1)

    def playing(self, action: ArrayLike) -> Callable[[Any], list[Any]]:
        """The strategy that takes this action. A malformed one raises ValueError at once."""
        numbers = np.asarray(action, dtype=np.float64).ravel()
        if numbers.size != self.action_size:
            raise ValueError(f"An action in this game has size {self.action_size}, not {numbers.size}.")
        if np.isnan(numbers).any():
            raise ValueError("An action can't hold NaN or None.")
        return lambda view: self.decode(view, numbers.clip(-1, 1).tolist())


def table_features(view: TableView, sage: int | None = None) -> Iterator[float]:
    """How far a Polyzoa table has gone, how I stand, and which cards are left."""
    assert view.seat is not None
    mine = view.stacks[view.seat]
    rivals = [stack for seat, stack in enumerate(view.stacks) if seat != view.seat] or [mine]
    yield view.window / WINDOWS
    yield mine / STARTING_STACK - 1
    yield view.free / STARTING_STACK - 1
    yield (mine - max(rivals)) / STARTING_STACK
    yield (mine - sum(rivals) / len(rivals)) / STARTING_STACK
    yield len(view.stacks) / 8
    yield headroom(view.limits, view.history, sage) / view.limits.card
    yield from (card not in view.cards for card in EXACT_CARDS)
    yield 1 - view.cards.count(WILD) / len(WILDS)
