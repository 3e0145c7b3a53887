import numpy as np
import pytest

from games.client import play
from games.envs import as_strategy, single_env


@pytest.mark.parametrize("game", ["auction", "books", "tickets"])
def test_a_policy_plays_a_live_table_without_a_fault(site, ada, game):
    env, seen = single_env(game), []
    env.action_space.seed(0)

    def policy(observation):
        seen.append(observation)
        # Few orders, so that the game is quick.
        return env.action_space.sample() * (np.arange(env.action_space.shape[0]) < 4)

    with ada.client(site) as client:
        (outcome,) = play(client, game, as_strategy(game, policy))
    assert outcome.faults == ()
    assert seen and all(map(env.observation_space.contains, seen))
