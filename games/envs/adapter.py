"""From a trained policy to a strategy."""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from numpy.typing import ArrayLike

from games.envs.catalogue import learnable
from games.envs.encoding import Vector


@runtime_checkable
class Model(Protocol):
    """A Stable-Baselines3 model, or anything else that returns an action and a state as it does."""

    def predict(self, observation: Vector, *, deterministic: bool) -> tuple[ArrayLike, Any]: ...


def as_strategy(game: str, policy: Callable[[Vector], ArrayLike] | Model) -> Callable[[Any], list[Any]]:
    """A `strategy(view)` for a simulation, a league or a live table, which plays as the policy trained."""
    encoding = learnable(game).encoding
    if not isinstance(policy, Model) and not callable(policy):
        raise TypeError("A policy is a function from an observation to an action, or has predict().")

    def strategy(view: Any) -> list[Any]:
        if view.game != game:
            raise ValueError(f"This policy plays {game}, not {view.game}.")
        seen = encoding.observe(view)
        action = policy.predict(seen, deterministic=True)[0] if isinstance(policy, Model) else policy(seen)
        return encoding.playing(action)(view)

    return strategy
