"""A league's results: the standings, and how each two entries did when they met."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from games.bots.offline import Played
from games.bots.standings import Result, Standing, mean_of, standings
from games.bots.tournament import Estimate
from games.league.conduct import Conduct
from games.league.plan import Plan
from games.league.schedule import Table


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How much more an entry made than a rival, without luck, in the average game at one table."""

    games: int
    lead: Estimate


@dataclass(frozen=True)
class Line:
    """One entry's results. `profit` is its mean a game with the luck left in. Rivals are by entry number."""

    name: str
    standing: Standing[int]
    profit: float
    win_rate: float
    against: dict[int, HeadToHead]
    conduct: Conduct


@dataclass(frozen=True)
class Outcome:
    """`lines` are best first, in the game's `unit`. `voids` counts the entries' games that were void."""

    plan: Plan
    lines: list[Line]
    voids: int


class Tally:
    def __init__(self, entries: int) -> None:
        self._entries = entries
        self._results: list[Result[int]] = []
        self._deals_together: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        self._profits, self._wins = [0] * entries, [0] * entries
        self._voids = 0

    def add(self, deal: int, table: Table, played: Played) -> None:
        scores = played.skills() if played.skills else played.scores
        for seat, player in enumerate(table):
            self._results.append(Result(player, deal, seat, scores[seat]))
            if player < self._entries:
                self._profits[player] += played.scores[seat]
                self._wins[player] += seat in played.winners
        seated = sorted(player for player in table if player < self._entries)
        self._voids += played.void and bool(seated)
        for pair in combinations(seated, 2):
            self._deals_together[pair].append(deal)

    def outcome(self, plan: Plan, conduct: Sequence[Conduct]) -> Outcome:
        per_unit = plan.game.per_unit
        results = [Result(each.entry, each.deal, each.seat, each.score / per_unit) for each in self._results]
        against = self._head_to_head(results)
        lines = [
            Line(
                name=plan.files[standing.entry].stem,
                standing=standing,
                profit=self._profits[standing.entry] / plan.deals / per_unit,
                win_rate=self._wins[standing.entry] / plan.deals,
                against=against[standing.entry],
                conduct=conduct[standing.entry],
            )
            for standing in standings(range(self._entries), results)
        ]
        return Outcome(plan, lines, self._voids)

    def _head_to_head(self, results: Sequence[Result[int]]) -> list[dict[int, HeadToHead]]:
        gains = {(each.entry, each.deal): each.score for each in results}
        against: list[dict[int, HeadToHead]] = [{} for _ in range(self._entries)]
        for (one, other), deals in self._deals_together.items():
            lead = mean_of([gains[one, deal] - gains[other, deal] for deal in deals])
            against[one][other] = HeadToHead(len(deals), lead)
            against[other][one] = HeadToHead(len(deals), Estimate(-lead.mean, lead.margin))
        return against
