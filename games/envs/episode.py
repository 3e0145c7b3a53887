"""One game, as both kinds of environment play it."""

from collections.abc import Mapping
from random import Random
from typing import Any, Literal, get_args

from numpy.typing import ArrayLike

from games.envs.catalogue import learnable
from games.envs.encoding import Vector
from games.offline.game import Strategy, always_pass
from games.offline.match import Match

Reward = Literal["profit", "skill"]


def check_settings(game: str, seats: int, reward: Reward) -> None:
    allowed = learnable(game).game.rules.seats
    if seats not in allowed:
        raise ValueError(f"This game seats {allowed[0]} to {allowed[-1]} players, not {seats!r}.")
    if reward not in get_args(Reward):
        raise ValueError(f"The reward is 'profit' or 'skill', not {reward!r}.")


class Episode:
    """`bots` are by seat, and learners hold the other seats."""

    def __init__(
        self, game: str, seats: int, bots: Mapping[int, Strategy], reward: Reward, rng: Random
    ) -> None:
        self._learnable, self._seats, self._bots, self._reward = learnable(game), seats, bots, reward
        offline = self._learnable.game
        # Strict, or a learner would train against a broken opponent without anyone noticing.
        self.match = Match(offline, offline.rules.deal(seats, rng), strict=True)
        self._rewarded = {seat: 0.0 for seat in range(seats) if seat not in bots}

    def observe(self, seat: int) -> Vector:
        return self._learnable.encoding.observe(self.match.view(seat))

    def info(self, seat: int) -> dict[str, Any]:
        profits = list(self.match.scores[: self._seats])
        return {"seat": seat, "profit": profits.pop(seat), "rival_profits": tuple(profits)}

    def step(self, actions: Mapping[int, ArrayLike]) -> dict[int, float]:
        """Each learner's reward. A bad action raises before anything has changed."""
        encoding, per_reward = self._learnable.encoding, self._learnable.per_reward
        learners = {seat: encoding.playing(action) for seat, action in actions.items()}
        seated = {**learners, **self._bots}
        self.match.play_turn([seated.get(seat, always_pass) for seat in range(self._seats)])
        gains = self.match.skills if self._reward == "skill" else self.match.scores
        before, self._rewarded = self._rewarded, {seat: gains[seat] for seat in self._rewarded}
        return {seat: (gain - before[seat]) / per_reward for seat, gain in self._rewarded.items()}
