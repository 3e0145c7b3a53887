"""Whether a figure that each game gives a player has lately been rising or falling."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from games.rules.intervals import difference

FEWEST_GAMES_FOR_A_TREND = 20
MOST_RECENT_GAMES = 200


@dataclass(frozen=True, slots=True)
class Trend:
    """The average over the latest `games`, against as many before them. Higher is better."""

    games: int
    earlier: int
    recent: int
    direction: Literal["better", "worse", "level"]


def trend_of(figures: Sequence[float]) -> Trend | None:
    """`figures` has one for each game, oldest first."""
    if len(figures) < FEWEST_GAMES_FOR_A_TREND:
        return None
    games = min(len(figures) // 2, MOST_RECENT_GAMES)
    earlier, recent = figures[-2 * games : -games], figures[-games:]
    change = difference(earlier, recent)
    return Trend(
        games,
        round(fmean(earlier)),
        round(fmean(recent)),
        "level" if not change.excludes_zero else "better" if change.mean > 0 else "worse",
    )
