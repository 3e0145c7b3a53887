"""A player's Auction results, added up. Money is in cents."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.auction import appraisal
from games.auction.models import Lot
from games.study.profile import CHART_POINTS
from games.study.trends import Trend, trend_of


class Outcome(NamedTuple):
    """What one lot did to a player. A lot that they didn't win did nothing."""

    won: bool = False
    profit: int = 0
    skill: int = 0
    gift: int = 0


@dataclass(frozen=True, slots=True)
class Career:
    """`running` holds (lots, skill, luck) from the start, thinned for a chart."""

    played: int
    won: int
    cursed: int
    profit: int
    skill: int
    gift: int
    trend: Trend | None
    running: list[tuple[int, int, int]]

    @property
    def luck(self) -> int:
        return self.profit - self.skill - self.gift


def career_of(player: Player, lots: QuerySet[Lot]) -> Career:
    """Over `lots`, which the player was dealt into."""
    appraisal.catch_up(player)
    rows = lots.order_by("revealed_at").values_list(
        "winner_id", "profit", "appraisal__skill", "appraisal__gift"
    )
    # A lot revealed this instant may have no appraisal yet.
    return add_up(
        [
            Outcome(True, profit, skill or 0, gift or 0) if winner == player.pk else Outcome()
            for winner, profit, skill, gift in rows
        ]
    )


def add_up(outcomes: Sequence[Outcome]) -> Career:
    profits = [0, *accumulate(outcome.profit for outcome in outcomes)]
    skills = [0, *accumulate(outcome.skill for outcome in outcomes)]
    gifts = [0, *accumulate(outcome.gift for outcome in outcomes)]
    stride = ceil(len(outcomes) / CHART_POINTS) or 1
    counts = [*range(0, len(outcomes), stride), len(outcomes)]
    return Career(
        played=len(outcomes),
        won=sum(outcome.won for outcome in outcomes),
        cursed=sum(outcome.profit < 0 for outcome in outcomes),
        profit=profits[-1],
        skill=skills[-1],
        gift=gifts[-1],
        trend=trend_of([outcome.skill for outcome in outcomes]),
        running=[(count, skills[count], profits[count] - skills[count] - gifts[count]) for count in counts],
    )
