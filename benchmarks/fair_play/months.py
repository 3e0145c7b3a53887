"""A month of ranked lots, with the ratings and the whole boosting report kept in memory."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from benchmarks.fair_play.players import TIMID, play, reckless
from benchmarks.fair_play.ratings import Ladder
from games.bots.auction import STRATEGIES, Strategy
from games.bots.margin import rated_margins
from games.bots.rings import paying_the_floor
from games.rules import feeding
from games.rules.auction.conduct import conduct_of
from games.rules.collusion import Conduct, Evidence

DAYS = 30
HONEST = {**STRATEGIES, **TIMID, "reckless": reckless}
FARMER, HELPERS = 0, range(1, 6)
ANYTIME_LOTS_A_DAY = 5
LOTS_TO_DRAW_FROM = 2000

# Each seat's player, with their strategy.
Table = dict[int, Strategy]


class Hunt(NamedTuple):
    """When the farmer was flagged. The lot that makes a rating established still counts as before listing."""

    before_listing: bool
    at_all: bool


@cache
def _outcome(number: int, strategies: tuple[Strategy, ...]) -> tuple[Sequence[int], list[Conduct]]:
    auction = play(number, strategies)
    return rated_margins(auction), [conduct_of(auction, seat) for seat in range(auction.seats)]


class Month:
    def __init__(self, seed: int) -> None:
        self.rng = Random(seed)
        self.ladder = Ladder()
        self.flagged: set[int] = set()
        self.lots: Counter[int] = Counter()
        self._pairs: defaultdict[frozenset[int], Evidence] = defaultdict(Evidence)
        self._recent: defaultdict[int, deque[list[tuple[int, int, int]]]]
        self._recent = defaultdict(lambda: deque(maxlen=feeding.LOTS_WEIGHED))

    def play(self, table: Table) -> None:
        margins, conduct = _outcome(self.rng.randrange(LOTS_TO_DRAW_FROM), tuple(table.values()))
        self.ladder.rate([("", player) for player in table], margins)
        self.lots.update(table.keys())
        for (one, first), (other, second) in combinations(zip(table, conduct, strict=True), 2):
            pair = frozenset((one, other))
            self._pairs[pair] = self._pairs[pair].after([first, second])
            if self._pairs[pair].sign:
                self.flagged |= pair
        seats = dict(zip(table, margins, strict=True))
        for player, margin in seats.items():
            recent = self._recent[player]
            recent.append(
                [(rival, margin - seats[rival], self.lots[rival]) for rival in seats if rival != player]
            )
            if margin > min(margins) and feeding.feeders(meeting for lot in recent for meeting in lot):
                self.flagged.add(player)

    def hunt(self, days: Iterable[list[Table]]) -> Hunt:
        was_listed = False
        for tables in days:
            for table in tables:
                self.play(table)
                if FARMER in self.flagged:
                    return Hunt(before_listing=not was_listed, at_all=True)
                was_listed |= not self.ladder.ratings["", FARMER].is_provisional
            self.ladder.pass_a_day()
        return Hunt(before_listing=False, at_all=False)


def _fed_by(helper: int) -> Table:
    return {FARMER: paying_the_floor, helper: paying_the_floor}


def live_ring(seed: int, lots_in_a_row: int) -> Hunt:
    """300 lots in a day, with five new accounts that take turns."""
    return Month(seed).hunt([[_fed_by(HELPERS[lot // lots_in_a_row % len(HELPERS)]) for lot in range(300)]])


def anytime_ring(seed: int, strangers: float = 0, disguise: float = 0) -> Hunt:
    """Each helper asks for a lot once a day, as soon as the farmer has one waiting.

    A share `strangers` of the farmer's lots go to honest members instead. On a share `disguise` of days, a
    helper also plays an honest member. Against those, both play as Steady does.
    """
    month = Month(seed)
    members = {number: month.rng.choice(list(HONEST.values())) for number in range(100, 140)}
    month.lots.update(dict.fromkeys(members, 50))

    def with_a_stranger(player: int) -> Table:
        stranger = month.rng.choice(list(members))
        return {player: HONEST["steady"], stranger: members[stranger]}

    def day() -> list[Table]:
        tables = [with_a_stranger(helper) for helper in HELPERS if month.rng.random() < disguise]
        return tables + [
            with_a_stranger(FARMER) if month.rng.random() < strangers else _fed_by(helper)
            for helper in HELPERS
        ]

    return month.hunt(day() for _ in range(DAYS))


def honest_month(seed: int, size: int, most_seats: int) -> tuple[int, int]:
    """How many were flagged, and how many played. All are new, and some are far keener than others."""
    month = Month(seed)
    rng = month.rng
    styles = rng.choices(list(HONEST.values()), k=size)
    keenness = [rng.lognormvariate(0, 0.75) for _ in range(size)]
    for _ in range(DAYS):
        seats_left = size * ANYTIME_LOTS_A_DAY
        while seats_left > 0:
            seats, table = rng.randint(2, most_seats), Table()
            while len(table) < seats:
                player = rng.choices(range(size), keenness)[0]
                table[player] = styles[player]
            # A live table stays together for a few lots.
            for _ in range(rng.randint(1, 10) if most_seats > 2 else 1):
                month.play(table)
                seats_left -= seats
    return len(month.flagged), len(month.lots)
