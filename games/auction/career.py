"""A player's Auction results, added up. Money is in cents."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.auction.models import Lot
from games.bots.auction_grader import VERSION
from games.study.profile import CHART_POINTS
from games.study.trends import Trend, trend_of


class Outcome(NamedTuple):
    """What one lot did to a player. A lot that they didn't win did nothing."""

    won: bool = False
    profit: int = 0
    skill: int = 0
    gift: int = 0
    is_graded: bool = True


@dataclass(frozen=True, slots=True)
class Career:
    """`running` holds (lots, skill, luck) from the start, thinned for a chart.

    Skill, gift and luck add up to `graded_profit`, which leaves out the wins that are still `ungraded`.
    """

    played: int
    won: int
    cursed: int
    profit: int
    ungraded: int
    graded_profit: int
    skill: int
    gift: int
    trend: Trend | None
    running: list[tuple[int, int, int]]

    @property
    def luck(self) -> int:
        return self.graded_profit - self.skill - self.gift


def career_of(player: Player, lots: QuerySet[Lot]) -> Career:
    """Over `lots`, which the player was dealt into."""
    reviews = player.reviews.filter(game="auction", version=VERSION)
    graded = {lot_id: figures for lot_id, *figures in reviews.values_list("finished", "skill", "gift")}
    outcomes = []
    for lot_id, winner, profit in lots.order_by("revealed_at").values_list("pk", "winner_id", "profit"):
        skill, gift = graded.get(lot_id, (0, 0))
        outcomes.append(
            Outcome(True, profit, skill, gift, lot_id in graded) if winner == player.pk else Outcome()
        )
    return add_up(outcomes)


def add_up(outcomes: Sequence[Outcome]) -> Career:
    profits = [0, *accumulate(outcome.profit if outcome.is_graded else 0 for outcome in outcomes)]
    skills = [0, *accumulate(outcome.skill for outcome in outcomes)]
    gifts = [0, *accumulate(outcome.gift for outcome in outcomes)]
    stride = ceil(len(outcomes) / CHART_POINTS) or 1
    counts = [*range(0, len(outcomes), stride), len(outcomes)]
    return Career(
        played=len(outcomes),
        won=sum(outcome.won for outcome in outcomes),
        cursed=sum(outcome.profit < 0 for outcome in outcomes),
        profit=sum(outcome.profit for outcome in outcomes),
        ungraded=sum(not outcome.is_graded for outcome in outcomes),
        graded_profit=profits[-1],
        skill=skills[-1],
        gift=gifts[-1],
        trend=trend_of([outcome.skill for outcome in outcomes if outcome.is_graded]),
        running=[(count, skills[count], profits[count] - skills[count] - gifts[count]) for count in counts],
    )
