"""The Auction: what is this lot worth, on the cards alone?"""

from dataclasses import dataclass, replace
from random import Random

from games.auction.training.lots import about, deal, in_cents, names_at, table_context
from games.bots.valuation import believe, bell
from games.charts.number_line import number_line
from games.rules.auction.lot import LOT_SIZE
from games.rules.auction.view import AuctionView, view
from games.training.answers import Number
from games.training.parts import PuzzleKind, Question, Verdict

# For each level: the cards seen, and how near an answer must be, as a share of the range's width.
LEVELS = ((1, 0.12), (2, 0.1), (3, 0.075), (3, 0.055), (3, 0.04), (3, 0.025))
CURVE_POINTS = 40


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`table` is one seat's view, with no bids in it. `tolerance` is in cents."""

    table: AuctionView
    tolerance: int


class LotWorth(PuzzleKind[Puzzle]):
    key = "auction-worth"
    theme = "The unseen cards"
    template = "auction/training/worth.html"
    shape = Puzzle
    levels = (650, 900, 1150, 1400, 1650, 1900)
    habits = ("river_underbid",)

    def make(self, rng: Random, level: int) -> Puzzle:
        seen, share = LEVELS[level]
        while True:
            auction = deal(2, rng)
            table = replace(view(replace(auction, closed=((),) * (seen - 1)), 0), streets=())
            tolerance = round(share * (table.high - table.low))
            # The middle of the range must never be a right answer, or there would be no need to look.
            if abs(believe(table).mean() - (table.low + table.high) / 2) > tolerance + 100:
                return Puzzle(table, tolerance)

    def ask(self, puzzle: Puzzle) -> Question:
        low, high = puzzle.table.low // 100, puzzle.table.high // 100
        return Question(
            "What is this lot worth, on average?",
            Number("Your estimate", low, high, "$", start=(low + high) // 2),
            table_context(puzzle.table, names_at(puzzle.table)),
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        table, given = puzzle.table, in_cents(answer)
        belief = believe(table)
        worth, seen, unseen = (
            belief.mean(),
            sum(card.value for card in table.seen),
            LOT_SIZE - len(table.seen),
        )
        off = abs(given - worth)
        values = [table.low + (table.high - table.low) * i / CURVE_POINTS for i in range(CURVE_POINTS + 1)]
        pull = ""
        if about(belief.centre) != about(worth):
            direction = "up" if worth > belief.centre else "down"
            pull = (
                f" The value must be inside the range, which pulls the average {direction} to {about(worth)}."
            )
        return Verdict(
            off <= puzzle.tolerance,
            round(worth / 100),
            answer=f"It is worth about {about(worth)}.",
            cost=f"You were {about(off)} {'over' if given > worth else 'under'}." if off >= 50 else "",
            why=f"A typical card is a seventh of the range's middle: {about(belief.card_mean)}. You see "
            f"{about(seen)}, and {unseen} typical cards make that {about(belief.centre)}.{pull}",
            picture={
                "number_line": number_line(
                    "Average",
                    (table.low, table.high),
                    about,
                    accepted=(worth - puzzle.tolerance, worth + puzzle.tolerance),
                    best=worth,
                    given=given,
                    curve=[(value, bell((value - belief.centre) / belief.spread)) for value in values],
                )
            },
        )
