"""A league's results: the standings, and how each two entries did when they met."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from games.offline.league.conduct import Conduct
from games.offline.league.plan import League
from games.offline.ranking import Placing, Result, mean_over_deals
from games.offline.schedule import Seating
from games.rules.intervals import Interval


@dataclass(frozen=True, slots=True)
class HeadToHead:
    """How much more an entry made than a rival, without luck, in the average game at one table."""

    games: int
    lead: Interval


@dataclass(frozen=True)
class EntryResults:
    """`profit` is its mean a game with the luck left in. Rivals are by entry number."""

    name: str
    placing: Placing[int]
    profit: float
    win_rate: float
    against: dict[int, HeadToHead]
    conduct: Conduct


@dataclass(frozen=True)
class LeagueResults:
    """`entries` are best first, in the game's `unit`. `voids` counts the entries' games that were void."""

    plan: League
    entries: list[EntryResults]
    voids: int


class Meetings:
    """The luck-free gap between each two entries, in each game where they shared a table."""

    def __init__(self, entries: int) -> None:
        self._entries = entries
        self._gaps: defaultdict[tuple[int, int], list[float]] = defaultdict(list)

    def add(self, seatings: Sequence[Seating], results: Sequence[Result[int]]) -> None:
        scores = {result.entry: result.score for result in results}
        for seating in seatings:
            for one, other in combinations(sorted(each for each in seating if each < self._entries), 2):
                self._gaps[one, other].append(scores[one] - scores[other])

    def head_to_head(self) -> list[dict[int, HeadToHead]]:
        against: list[dict[int, HeadToHead]] = [{} for _ in range(self._entries)]
        for (one, other), gaps in self._gaps.items():
            lead = mean_over_deals(gaps)
            against[one][other] = HeadToHead(len(gaps), lead)
            against[other][one] = HeadToHead(len(gaps), Interval(-lead.mean, lead.margin))
        return against
