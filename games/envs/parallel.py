"""The PettingZoo environment, in which every seat is a learner."""

from collections.abc import Mapping
from operator import index
from random import Random
from typing import Any

from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from games.envs.catalogue import learnable
from games.envs.encoding import Vector
from games.envs.episode import Episode, Reward, check_settings
from games.offline.game import USUAL_SEATS

Infos = dict[str, dict[str, Any]]


class ParallelGame(ParallelEnv):  # type: ignore[misc]
    render_mode = None

    def __init__(self, game: str, seats: int, reward: Reward) -> None:
        encoding = learnable(game).encoding
        check_settings(game, seats, reward)
        self.metadata = {"name": f"burncard_{game}_v0", "render_modes": []}
        self._game, self._reward = game, reward
        self._seats = {f"player_{seat}": seat for seat in range(seats)}
        self._seeded_rng: Random | None = None
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = {agent: encoding.observation_space() for agent in self._seats}
        self.action_spaces = {agent: encoding.action_space() for agent in self._seats}

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Box:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Vector], Infos]:
        if seed is not None:
            self._seeded_rng = Random(index(seed))
        # With no seed, no generator is kept, since copies of this environment would share its games.
        rng = self._seeded_rng or Random()
        self.episode = Episode(self._game, len(self._seats), {}, self._reward, rng)
        self.agents = list(self._seats)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Vector], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that has no action passes."""
        if not self.agents:
            raise ResetNeeded("No game is in progress. Call reset() first.")
        if unknown := [agent for agent in actions if agent not in self._seats]:
            raise ValueError(f"There is no agent {unknown[0]!r}. The agents are {', '.join(self._seats)}.")
        rewards = self.episode.step({self._seats[agent]: action for agent, action in actions.items()})
        if ended := self.episode.match.is_over:
            self.agents = []
        return (
            self._observations(),
            {agent: rewards[seat] for agent, seat in self._seats.items()},
            dict.fromkeys(self._seats, ended),
            dict.fromkeys(self._seats, False),
            self._infos(),
        )

    def _observations(self) -> dict[str, Vector]:
        return {agent: self.episode.observe(seat) for agent, seat in self._seats.items()}

    def _infos(self) -> Infos:
        return {agent: self.episode.info(seat) for agent, seat in self._seats.items()}


def parallel_env(game: str, *, seats: int = USUAL_SEATS, reward: Reward = "profit") -> ParallelGame:
    """A table of "auction", "books" or "tickets" whose agents are `player_0`, `player_1` and so on."""
    return ParallelGame(game, seats, reward)
