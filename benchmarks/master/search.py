"""Finding the numbers that score best, when the score has no gradient."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
KEPT_SHARE = 0.2


def cross_entropy(
    score: Callable[[Array], float], start: Array, rng: np.random.Generator, *, rounds: int, tries: int
) -> Array:
    """Try random numbers around a centre, move to the best fifth of them, and narrow the search slowly."""
    centre, spread = start, np.full(len(start), 0.4)
    for done in range(rounds):
        candidates = centre + spread * rng.standard_normal((tries, len(start)))
        order = np.argsort([score(candidate) for candidate in candidates])
        best = candidates[order[-round(KEPT_SHARE * tries) :]]
        centre, spread = best.mean(axis=0), best.std(axis=0) + 0.05 * (1 - done / rounds)
    return centre
