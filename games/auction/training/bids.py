"""The Auction: what do you bid here? Graded as the coach grades a real bid."""

from abc import abstractmethod
from dataclasses import dataclass
from random import Random

from games.auction.training.lots import about, in_cents, names_at, play_until, table_context
from games.bots.auction_grader import Analysis, analyse
from games.bots.valuation import believe
from games.charts.number_line import number_line
from games.coach.grades import LIMITS
from games.rules.auction.bidding import LAST_STREET, STREET_NAMES
from games.rules.auction.view import AuctionView
from games.rules.money import Cents
from games.training.answers import Choice, Choices, Number
from games.training.parts import PuzzleKind, Question, Verdict

CHOICES = 4
# A bid that the coach would call good is right. In yardsticks, as is the least that a wrong choice costs.
ACCEPTED = LIMITS["good"]
CLEARLY_WRONG = 0.3
# The picture leaves out losses beyond this many yardsticks, which would flatten the part that matters.
DEEPEST_DRAWN = 2


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`table` is the player's view of an open street. With no `choices`, a slider gives any bid."""

    table: AuctionView
    choices: tuple[Cents, ...] = ()
    opening_bid: Cents = 0


class BidPuzzle(PuzzleKind[Puzzle]):
    template = "auction/training/bids.html"
    shape = Puzzle

    @abstractmethod
    def situation(self, rng: Random, level: int) -> tuple[AuctionView, float | None]:
        """A street to bid on, and the least gap between choices as a share of the lot's worth, if any."""

    def places(self, rng: Random) -> list[int]:
        """Where among the choices the right bid may stand, in order of preference."""
        return rng.sample(range(CHOICES), CHOICES)

    def make(self, rng: Random, level: int) -> Puzzle:
        places = self.places(rng)
        while True:
            table, gap = self.situation(rng, level)
            analysis = analyse(table)
            if gap is None and _is_clear(analysis):
                return Puzzle(table)
            if gap is not None and (choices := _choices(analysis, gap, places)):
                return Puzzle(table, choices)

    def ask(self, puzzle: Puzzle) -> Question:
        table = puzzle.table
        choices = Choices(tuple(Choice(about(bid)) for bid in puzzle.choices))
        slider = Number("Your bid", 0, table.high // 100, "$", start=puzzle.opening_bid // 100)
        return Question(
            f"What do you bid on the {STREET_NAMES[table.street]}?",
            choices if puzzle.choices else slider,
            table_context(table, names_at(table)),
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        analysis = analyse(puzzle.table)
        bid = puzzle.choices[int(answer)] if puzzle.choices else in_cents(answer)
        best = min(puzzle.choices, key=analysis.cost, default=analysis.best)
        decision, (low, high) = analysis.judge(bid), _accepted_run(analysis)
        ends = max(0, min(puzzle.table.low // 2, bid, best)), max(puzzle.table.high, bid)
        floor = -DEEPEST_DRAWN * analysis.yardstick
        curve = [(each, profit) for each, profit in analysis.curve if each >= ends[0] and profit >= floor]
        run = f"{about(low)} to {about(high)}" if low else f"Anything up to {about(high)}"
        return Verdict(
            _is_accepted(analysis, bid),
            puzzle.choices.index(best) if puzzle.choices else best / 100,
            answer=f"The best of these is {about(best)}." if puzzle.choices else f"{run} is close enough.",
            cost=f"Yours costs {about(decision.cost)} on average." if decision.cost >= 50 else "",
            why=f"On the cards and bids so far, the lot is worth about {about(analysis.worth)}. "
            f"{decision.sentence}",
            picture={
                "assumes": decision.assumes,
                "number_line": number_line(
                    "Best", ends, about, accepted=(low, high), best=best, given=bid, curve=curve
                ),
            },
        )


class EarlyBid(BidPuzzle):
    key = "auction-early"
    theme = "The early win"
    levels = (800, 1050, 1300, 1550)
    habits = ("open_peek", "open_flip", "early_overbid", "missed_early_win", "showed_card")

    def situation(self, rng: Random, level: int) -> tuple[AuctionView, float | None]:
        """Heads-up, since at a fuller table the rivals mostly block each other and any low bid will do."""
        street, gap = ((1, 0.25), (2, 0.12), (1, None), (2, None))[level]
        while True:
            table = play_until(street, seats=2, rng=rng)
            # With a poor card there is little to protect. This is far cheaper to check than the analysis.
            belief = believe(table)
            if table.seen[0].value > belief.card_mean + belief.card_deviation / 2:
                return table, gap


class RiverBid(BidPuzzle):
    key = "auction-river"
    theme = "The winner's curse"
    levels = (900, 1200, 1500, 1800, 2050)
    habits = ("river_overbid",)

    def situation(self, rng: Random, level: int) -> tuple[AuctionView, float | None]:
        seats, gap = ((2, 0.2), (3, 0.12), (4, 0.06), (2, None), (4, None))[level]
        return play_until(LAST_STREET, seats, rng), gap

    def places(self, rng: Random) -> list[int]:
        """Just one, or the lowest bid would usually be right. A River is quick enough to analyse many."""
        return [rng.randrange(CHOICES)]


def _is_accepted(analysis: Analysis, bid: Cents) -> bool:
    return analysis.cost(bid) <= ACCEPTED * analysis.yardstick


def _accepted_run(analysis: Analysis) -> tuple[Cents, Cents]:
    """The ends of the unbroken run of right bids around the best one, in whole dollars."""
    bids = [bid for bid, _ in analysis.curve]
    index = bids.index(analysis.best)

    def edge(outwards: list[Cents]) -> Cents:
        inside = outwards[0]
        for outside in outwards[1:]:
            if not _is_accepted(analysis, outside):
                step = 100 if outside > inside else -100
                while _is_accepted(analysis, inside + step) and inside != outside:
                    inside += step
                break
            inside = outside
        return inside

    return edge(bids[index::-1]), edge(bids[index:])


def _is_clear(analysis: Analysis) -> bool:
    """The right bids make one run, which is neither most of the slider nor too narrow for a thumb."""
    low, high = _accepted_run(analysis)
    top = analysis.view.high
    elsewhere = any(_is_accepted(analysis, bid) for bid, _ in analysis.curve if not low <= bid <= high)
    return not elsewhere and low > 0 and 0.03 * top <= high - low <= 0.45 * top


def _choices(analysis: Analysis, gap: float, places: list[int]) -> tuple[Cents, ...]:
    """Evenly spaced bids, of which one is right and the others clearly wrong. Empty if there are none."""
    low, high = _accepted_run(analysis)
    right = (low + high) // 200 * 100 if low else analysis.best
    first = round(gap * analysis.worth / 100) * 100
    for place in places:
        for step in (first, first * 3 // 200 * 100):
            bids = tuple(right + (index - place) * step for index in range(CHOICES))
            costs = [analysis.cost(bid) for bid in bids if bid != right and 0 < bid <= analysis.view.high]
            if len(costs) == CHOICES - 1 and min(costs) >= CLEARLY_WRONG * analysis.yardstick:
                return bids
    return ()
