"""The Gymnasium environment, in which one learner plays built-in bots."""

from collections.abc import Sequence
from random import Random
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded

from games.envs.catalogue import learnable
from games.envs.encoding import Vector
from games.envs.episode import Episode, Reward, check_settings
from games.offline.game import USUAL_SEATS, Strategy

# What Gymnasium gives as the seed once a user has set `np_random` to a generator of their own.
OWN_GENERATOR = -1

Opponents = Sequence[str | Strategy]


class SingleGame(gymnasium.Env[Any, Any]):
    def __init__(self, game: str, opponents: Opponents | None, reward: Reward) -> None:
        encoding = learnable(game).encoding
        if isinstance(opponents, str):
            raise ValueError(f"Give the opponents as a list, such as [{opponents!r}].")
        if opponents is None:
            opponents = learnable(game).game.usual[1 - USUAL_SEATS :]
        self._opponents = [_strategy(game, opponent) for opponent in opponents]
        check_settings(game, len(opponents) + 1, reward)
        self._game, self._reward = game, reward
        self.episode: Episode | None = None
        self._is_seeded = False
        self.observation_space, self.action_space = encoding.observation_space(), encoding.action_space()
        # With a spec, `gymnasium.make(env.spec)` builds another like this one.
        settings = {"game": game, "opponents": list(opponents), "reward": reward}
        self.spec = EnvSpec(f"burncard/{game}-v0", f"{__name__}:{type(self).__name__}", kwargs=settings)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """Seats are drawn afresh for each game, because the lowest seat takes a tie."""
        super().reset(seed=seed)
        self._is_seeded |= seed is not None or self.np_random_seed == OWN_GENERATOR
        # With no seed, Gymnasium's generator isn't used, since copies of this environment would share it.
        rng = Random(self.np_random.bytes(16)) if self._is_seeded else Random()
        seats = len(self._opponents) + 1
        self._seat, *others = rng.sample(range(seats), seats)
        bots = dict(zip(others, self._opponents, strict=True))
        self.episode = Episode(self._game, seats, bots, self._reward, rng)
        return self.episode.observe(self._seat), self.episode.info(self._seat)

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        episode = self.episode
        if not episode or episode.match.is_over:
            raise ResetNeeded("No game is in progress. Call reset() first.")
        reward = episode.step({self._seat: action})[self._seat]
        return episode.observe(self._seat), reward, episode.match.is_over, False, episode.info(self._seat)


def single_env(game: str, *, opponents: Opponents | None = None, reward: Reward = "profit") -> SingleGame:
    """One seat at "auction", "books" or "tickets". An opponent is a bot's name, or a strategy."""
    return SingleGame(game, opponents, reward)


def _strategy(game: str, opponent: str | Strategy) -> Strategy:
    bots = learnable(game).game.bots
    if callable(opponent):
        return opponent
    if opponent not in bots:
        raise ValueError(f"There is no bot called {opponent!r}. Choose from {', '.join(bots)}.")
    return bots[opponent]
