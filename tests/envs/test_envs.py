import copy
import pickle
import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from games.client.strategy_files import load_strategy
from games.envs import as_strategy, parallel_env, single_env
from games.offline.built_in import built_in_games
from tests.api.agents import GAMES, ROOT
from tests.support.offline import play_game

every_game = pytest.mark.parametrize("game", GAMES)


def random_actions(env, rng):
    """Some are outside the space, as an untrained Gaussian policy's are."""
    return {agent: rng.uniform(-1.2, 1.2, env.action_space(agent).shape) for agent in env.agents}


@every_game
@pytest.mark.filterwarnings("error")
def test_the_libraries_own_checks_pass_without_a_warning(game):
    parallel_api_test(parallel_env(game), num_cycles=50)
    parallel_seed_test(lambda: parallel_env(game))
    check_env(single_env(game))


def test_no_django_is_needed():
    program = f"""
import sys
sys.modules["django"] = None
from games.envs import single_env
for game in {GAMES}:
    env = single_env(game)
    env.reset()
    env.step(env.action_space.sample())
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


@every_game
@pytest.mark.parametrize("reward", ["profit", "skill"])
def test_any_action_is_legal_and_the_rewards_add_up(game, reward):
    rng, seats = np.random.default_rng(0), built_in_games()[game].rules.seats
    for count in (seats[0], seats[0], seats[-1]):
        env = parallel_env(game, seats=count, reward=reward)
        env.reset(seed=rng.integers(1000))
        total = 0
        while env.agents:
            observations, rewards, _, _, infos = env.step(random_actions(env, rng))
            assert all(env.observation_space(agent).contains(seen) for agent, seen in observations.items())
            total += rewards["player_0"]
        gain = infos["player_0"]["profit"] if reward == "profit" else env.episode.match.skills[0]
        assert total * (100_00 if game == "auction" else 1000) == pytest.approx(gain)


def test_a_seat_observes_nothing_of_the_cards_that_it_hasnt_seen():
    envs = [parallel_env("auction", seats=2) for _ in range(2)]
    for env in envs:
        env.reset(seed=1)
    match = envs[1].episode.match
    cards = match.state.lot.positions
    # All but seat 0's card, the Flip and the River.
    changed = [
        card if at in (0, 2, 3) else replace(card, size=card.size + 50) for at, card in enumerate(cards)
    ]
    match.state = replace(match.state, lot=replace(match.state.lot, positions=tuple(changed)))
    for street in (1, 2, 3):
        one, other = (env.step({"player_0": [0.1], "player_1": [0.0]}) for env in envs)
        assert one[0]["player_0"].tobytes() == other[0]["player_0"].tobytes()
        assert one[0]["player_1"].tobytes() != other[0]["player_1"].tobytes()
        assert (one[1:] == other[1:]) == (street < 3)


@pytest.mark.parametrize("game", ["books", "tickets"])
def test_nothing_depends_on_a_card_until_it_turns(game):
    envs, rng = [parallel_env(game, seats=2) for _ in range(2)], np.random.default_rng(0)
    for env in envs:
        env.reset(seed=1)
    match = envs[1].episode.match
    match.deck = (*match.deck[:6], *reversed(match.deck[6:]))
    for window in range(1, 8):
        actions = random_actions(envs[0], rng)
        one, other = (pickle.dumps(env.step(actions)) for env in envs)
        assert (one == other) == (window <= 6)


@every_game
def test_the_adapter_plays_as_the_environment_does(game):
    env = single_env(game)
    weights = np.random.default_rng(0).normal(0, 0.3, env.action_space.shape + env.observation_space.shape)
    strategy = as_strategy(game, lambda observation: weights @ observation)
    against_itself = parallel_env(game, seats=2)
    observations, _ = against_itself.reset(seed=5)
    while against_itself.agents:
        actions = {agent: weights @ seen for agent, seen in observations.items()}
        observations, *_, infos = against_itself.step(actions)
    scores = play_game(built_in_games()[game], [strategy] * 2, 5).scores[:2]
    assert scores == tuple(info["profit"] for info in infos.values()) != (0, 0)


def test_a_tickets_policy_can_cash_out_every_riding_ticket():
    env = parallel_env("tickets", seats=1)
    env.reset(seed=0)
    cashed = 0
    for cash_out in [0, 0, 0, 1] * 4:
        riding = len(env.episode.match.view(0).my_riding)
        env.step({"player_0": [0.3, -0.3, 0.3, -0.3] + [cash_out] * 12})
        assert len(env.episode.match.state.rounds[-1].cashed) == riding * cash_out
        cashed += riding * cash_out
    assert cashed > 4


def test_the_adapter_takes_a_model_with_predict():
    class Model:
        def predict(self, observation, deterministic):
            return np.array([1.0 if deterministic else -1.0], np.float32), None

    env = parallel_env("auction")
    env.reset(seed=0)
    view = env.episode.match.view(0)
    assert [bid.amount for bid in as_strategy("auction", Model())(view)] == [view.high]
    with pytest.raises(ValueError, match="plays books, not auction"):
        as_strategy("books", Model())(view)


def pickled(env):
    return pickle.loads(pickle.dumps(env))


@pytest.mark.parametrize("make", [single_env, parallel_env])
@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_copies_deal_the_same_games_only_if_they_were_seeded(make, clone):
    def lots_dealt_by_copies(env):
        copies = [clone(env) for _ in range(3)]
        for each in copies:
            each.reset()
        return len({each.episode.match.state.id for each in copies})

    env = make("auction")
    assert lots_dealt_by_copies(env) == 3
    env.reset()
    assert lots_dealt_by_copies(env) == 3
    env.reset(seed=0)
    assert lots_dealt_by_copies(env) == 1


def test_a_generator_of_ones_own_decides_the_games():
    envs = [single_env("auction") for _ in range(2)]
    for env in envs:
        env.np_random = np.random.default_rng(3)
        env.reset()
    assert envs[0].episode.match.state == envs[1].episode.match.state


@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, pickled])
def test_a_copy_carries_on_the_game_in_play(game, clone):
    single, parallel = single_env(game), parallel_env(game)
    action = np.full(single.action_space.shape, 0.3)
    for env, move in ((single, action), (parallel, dict.fromkeys(parallel.possible_agents, action))):
        env.reset()
        copied = clone(env)
        assert repr(copied.step(move)) == repr(env.step(move))
        assert clone(env).episode.match.state == env.episode.match.state


def test_a_broken_opponent_raises_and_does_not_pass():
    env = single_env("auction", opponents=[lambda view: 1 / 0])
    env.reset(seed=0)
    with pytest.raises(ZeroDivisionError):
        env.step([0])


def test_mistakes_get_a_clear_error():
    for mistake, message in [
        (lambda: single_env("poker"), "Choose from auction, books, tickets"),
        (lambda: single_env("auction", opponents=["sage"]), "Choose from novice"),
        (lambda: single_env("auction", opponents="novice"), "as a list"),
        (lambda: parallel_env("auction", seats=5), "2 to 4 players, not 5"),
        (lambda: parallel_env("books", reward="fun"), "'profit' or 'skill'"),
    ]:
        with pytest.raises(ValueError, match=message):
            mistake()
    env = single_env("auction")
    with pytest.raises(ResetNeeded):
        env.step([0])
    env.reset(seed=0)
    for action, message in [([0, 0], "size 1, not 2"), ([np.nan], "NaN")]:
        with pytest.raises(ValueError, match=message):
            env.step(action)
    assert env.episode.match.state.standing == ()


def test_the_example_learns_and_writes_a_strategy(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["train", "--rounds=5", "--test-lots=50"])
    example = runpy.run_path(str(ROOT / "examples/train_auction.py"), run_name="__main__")
    assert "Trained, 4 seats: learner" in capsys.readouterr().out
    before, after = (example["profits"](example[name], 1, 300, 1)[0] for name in ("UNTRAINED", "learned"))
    assert after.mean() > before.mean() + 5
    env = parallel_env("auction", seats=2)
    observations, _ = env.reset(seed=0)
    view = env.episode.match.view(0)
    (bid,) = load_strategy(tmp_path / "learned.py")(view)
    assert bid.amount == round(view.high * (example["learned"] @ observations["player_0"] + 1) / 2)
