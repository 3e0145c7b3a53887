"""Learn to beat Novice by policy gradient (REINFORCE), with numpy alone.

    python examples/train_auction.py

It writes learned.py, a strategy file for `simulate`, `league` or a live table.
"""

import argparse
from pathlib import Path

import numpy as np

from games.envs import single_env

RIVALS = (1, 2, 3)
LOTS_A_ROUND = 500
NOISE = 0.1  # The spread of the actions that are tried.
STEP = 0.02
# The first three of the 18 observations say which street it is, so this bids 80% of the top of the range.
# That loses money, but a policy that never won a lot would have nothing to learn from.
UNTRAINED = np.array([0.6] * 3 + [0.0] * 15)

STRATEGY_FILE = """import numpy as np

from games.envs import as_strategy

WEIGHTS = np.array({weights})
strategy = as_strategy("auction", lambda observation: WEIGHTS @ observation)
"""


def train(rounds: int, seed: int) -> np.ndarray:
    """The action is a weighted sum of the observation. Each round moves the weights toward what paid."""
    rng = np.random.default_rng(seed)
    # It trains at tables of every size, since a league or a live room may seat it at any of them.
    envs = [single_env("auction", opponents=["novice"] * rivals, reward="skill") for rivals in RIVALS]
    for env in envs:
        env.reset(seed=int(rng.integers(2**32)))
    weights = UNTRAINED.copy()
    for number in range(1, rounds + 1):
        seen, tried, earned = [], [], []
        for lot in range(LOTS_A_ROUND):
            env = envs[lot % len(envs)]
            (observation, _), ended = env.reset(), False
            while not ended:
                seen.append(observation)
                tried.append(rng.normal())
                observation, reward, ended, _, _ = env.step([weights @ observation + NOISE * tried[-1]])
            earned += [reward] * (len(seen) - len(earned))  # Only a lot's last step has a reward.
        inputs = np.array(seen)
        advantage = earned - inputs @ fit(inputs, earned)
        # Fitting the gradient to the inputs (the natural gradient) allows for their being correlated.
        direction = fit(inputs, advantage * tried)
        weights += STEP * (1.1 - number / rounds) * direction / np.sqrt(np.mean((inputs @ direction) ** 2))
        if number % 20 == 0:
            print(f"Trained on {number * LOTS_A_ROUND:,} lots")
    return weights


def fit(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Least squares, with a small penalty on large weights."""
    return np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ targets)


def profits(weights: np.ndarray, rivals: int, lots: int, seed: int) -> np.ndarray:
    """Real dollars on new lots, luck and all: a row for the learner, and one for the average Novice."""
    env = single_env("auction", opponents=["novice"] * rivals)
    env.reset(seed=seed)
    cents = []
    for _ in range(lots):
        (observation, info), ended = env.reset(), False
        while not ended:
            observation, _, ended, _, info = env.step([weights @ observation])
        cents.append((info["profit"], sum(info["rival_profits"]) / rivals))
    return np.array(cents).T / 100


def mean(dollars: np.ndarray) -> str:
    return f"{dollars.mean():+.2f} ± {1.96 * dollars.std(ddof=1) / np.sqrt(len(dollars)):.2f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Learn to beat Novice, and write learned.py.")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--test-lots", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    learned = train(options.rounds, options.seed)
    trials = [("Untrained", UNTRAINED, 1), *(("Trained", learned, rivals) for rivals in RIVALS)]
    for name, weights, rivals in trials:
        mine, novice = profits(weights, rivals, options.test_lots, options.seed + 1)
        results = f"learner {mean(mine)}, Novice {mean(novice)}, lead {mean(mine - novice)}"
        print(f"{name}, {rivals + 1} seats: {results}")
    Path("learned.py").write_text(STRATEGY_FILE.format(weights=learned.tolist()))
    print("Figures are dollars per lot, with 95% intervals. Wrote learned.py.")
