"""The Auction: what did that rival's bids tell you?"""

from dataclasses import dataclass, replace
from random import Random

from games.auction.training.lots import about, names_at, play_until, table_context
from games.bots.master import amount_of
from games.bots.rivals import read_rivals
from games.bots.valuation import believe
from games.charts.bars import bar_chart
from games.rules.auction.bidding import STREET_NAMES
from games.rules.auction.view import AuctionView, Card
from games.rules.money import Cents
from games.training.answers import Choice, Choices
from games.training.parts import PuzzleKind, Question, Verdict

POOR, TYPICAL, STRONG = range(3)
READINGS = ("a poor card", "a typical card", "a strong card")
RIVAL = 1
# In units of a card's deviation: a typical card reads as this near to the mean.
NEAR = 0.1
# For each level: the street, and how far from the mean a poor or strong card reads, at least and at most.
LEVELS = ((2, 0.7, 9.0), (2, 0.45, 0.7), (3, 0.5, 9.0), (3, 0.3, 0.5))


@dataclass(frozen=True, slots=True)
class Puzzle:
    table: AuctionView


class ReadTheRival(PuzzleKind[Puzzle]):
    key = "auction-tell"
    theme = "Reading rivals"
    template = "auction/training/tells.html"
    shape = Puzzle
    levels = (950, 1200, 1450, 1700)
    habits = ("ignored_rivals",)

    def make(self, rng: Random, level: int) -> Puzzle:
        street, least, most = LEVELS[level]
        wanted = rng.choice((POOR, TYPICAL, STRONG))
        while True:
            table = play_until(street, seats=2, rng=rng)
            lean = _surplus(table) / believe(table).card_deviation
            if _reading(table) == wanted and (wanted == TYPICAL or least <= abs(lean) <= most):
                return Puzzle(table)

    def ask(self, puzzle: Puzzle) -> Question:
        table = puzzle.table
        typical = about(believe(table).card_mean)
        choices = (
            Choice("Poor", "well under"),
            Choice("Typical", f"near {typical}"),
            Choice("Strong", "well over"),
        )
        return Question(
            "What does the bidding say of your rival's card?",
            Choices(choices),
            table_context(table, names_at(table)),
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        table, given = puzzle.table, int(answer)
        best, typical = _reading(table), believe(table).card_mean
        rows = []
        for street, bids in enumerate(table.streets, start=1):
            name = STREET_NAMES[street]
            rows += [(f"{name}: typical card", _typical_bid(table, street))]
            rows += [(f"{name}: your rival", amount_of(bids, RIVAL))]
        shift = _surplus(table)
        missed = (
            f"Misreading it puts you about {about(max(abs(shift), _least_shift(table)))} out on that card."
        )
        return Verdict(
            given == best,
            best,
            answer=f"It points to {READINGS[best]}, of about {about(typical + shift)}.",
            cost="" if given == best else missed,
            why="Most rivals bid about three quarters of their estimate on the Peek, and 85% on the Flip, "
            "so compare their bid with that. It is a hint and no proof, since people can bluff.",
            picture={"bars": bar_chart("What a rival bids", rows, about)},
        )


def _surplus(table: AuctionView) -> float:
    return read_rivals(table, believe(table))[0].card_surplus


def _least_shift(table: AuctionView) -> float:
    return LEVELS[-1][1] * believe(table).card_deviation


def _reading(table: AuctionView) -> int:
    lean = _surplus(table) / believe(table).card_deviation
    return TYPICAL if abs(lean) <= NEAR else STRONG if lean > 0 else POOR


def _typical_bid(table: AuctionView, street: int) -> Cents:
    """What a rival would bid on that street if nothing were known about its card."""
    turned = table.seats + street - 1
    cards = (*table.cards[:turned], *(Card(card.role, None, None) for card in table.cards[turned:]))
    then = replace(table, street=street, cards=cards, streets=())
    return round(read_rivals(then, believe(then))[0].bid)
