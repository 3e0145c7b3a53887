"""What Master learned in training, which `benchmarks/master/train.py` writes to `master_plan.json`.

Sizes are in card deviations, so that one plan serves lots of any price.
"""

import json
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PLAN_FILE = Path(__file__).with_name("master_plan.json")

# The table's axes: half the range's width, and how far the shared cards and my own are above typical ones.
HALF_WIDTHS = (1.0, 3.0, 3.6, 4.2, 5.0)
SHARED = tuple(1.25 * step for step in range(-4, 5))
CARDS = tuple(0.5 * step for step in range(-7, 8))
# The table holds a bid's place in the range, from −SCALE at the bottom to SCALE at the top.
SCALE = 10_000


@dataclass(frozen=True, slots=True)
class Plan:
    """The plan for one size of table.

    `river[half width][shared][card]` is the equilibrium bid. `reading` holds two rows of weights for
    `River.clues`, and the lower of the two weighted sums is the bid against rivals who show their cards.
    """

    river: Sequence[Sequence[Sequence[int]]]
    reading: Sequence[Sequence[float]]

    def places(self, half_width: float, shared: float) -> list[float]:
        """The equilibrium bid for each of CARDS, from −1 at the range's bottom to 1 at its top."""
        row, down = locate(HALF_WIDTHS, half_width)
        column, across = locate(SHARED, shared)
        narrow, wide = self.river[row][column : column + 2], self.river[row + 1][column : column + 2]
        up, back = (1 - down) / SCALE, 1 - across
        down /= SCALE
        return [
            up * (back * a + across * b) + down * (back * c + across * d)
            for a, b, c, d in zip(*narrow, *wide, strict=True)
        ]


def locate(points: Sequence[float], at: float) -> tuple[int, float]:
    """The last of these rising points that is not past `at`, and the share of the way on to the next."""
    index = bisect_right(points, at) - 1
    if index < 0:
        return 0, 0.0
    if index >= len(points) - 1:
        return len(points) - 2, 1.0
    return index, (at - points[index]) / (points[index + 1] - points[index])


def interpolate(points: Sequence[float], values: Sequence[float], at: float) -> float:
    """Straight lines between the points, and level beyond them."""
    index, share = locate(points, at)
    return values[index] + share * (values[index + 1] - values[index])


PLANS = {int(seats): Plan(**plan) for seats, plan in json.loads(PLAN_FILE.read_bytes()).items()}
