"""One game, as both kinds of environment play it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal, get_args

from numpy.typing import ArrayLike

from games.bots.simulation.built_in import built_in_games
from games.bots.tournament import Strategy
from games.envs.catalogue import learnable
from games.envs.encoding import Vector

Reward = Literal["profit", "skill"]


def check_settings(game: str, seats: int, reward: Reward) -> None:
    allowed = built_in_games()[game].seats
    if seats not in allowed:
        raise ValueError(f"This game seats {allowed[0]} to {allowed[-1]} players, not {seats!r}.")
    if reward not in get_args(Reward):
        raise ValueError(f"The reward is 'profit' or 'skill', not {reward!r}.")


class Episode:
    """`bots` are by seat, and learners hold the other seats."""

    def __init__(
        self, game: str, seats: int, bots: Mapping[int, Strategy], reward: Reward, rng: Random
    ) -> None:
        self._game, self._seats, self._bots = learnable(game), seats, bots
        self.match = self._game.deal(seats, rng)
        self._gain = self.match.skill if reward == "skill" else self.match.profit
        self._rewarded = {seat: 0.0 for seat in range(seats) if seat not in bots}

    def observe(self, seat: int) -> Vector:
        return self._game.encoding.observe(self.match.view(seat))

    def info(self, seat: int) -> dict[str, Any]:
        rivals = tuple(self.match.profit(other) for other in range(self._seats) if other != seat)
        return {"seat": seat, "profit": self.match.profit(seat), "rival_profits": rivals}

    def step(self, actions: Mapping[int, ArrayLike]) -> dict[int, float]:
        """Each learner's reward. A bad action raises before anything has changed."""
        self.match.step([self._commands(seat, actions) for seat in range(self._seats)])
        before, self._rewarded = self._rewarded, {seat: self._gain(seat) for seat in self._rewarded}
        return {seat: (gain - before[seat]) / self._game.per_reward for seat, gain in self._rewarded.items()}

    def _commands(self, seat: int, actions: Mapping[int, ArrayLike]) -> Any:
        if seat in self._bots:
            return self._bots[seat](self.match.view(seat))
        return self._game.encoding.commands(self.match.view(seat), actions[seat]) if seat in actions else []
