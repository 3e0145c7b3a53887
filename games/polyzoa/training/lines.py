"""Tickets: which line is best, or none?"""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from games.charts.bars import bar_chart
from games.polyzoa.training.decks import deal, line_up
from games.rules.money import tokens
from games.rules.polyzoa.deck import SIDES, Cards, Side
from games.rules.tickets import odds, wording
from games.rules.tickets.board import Board, post_board
from games.rules.tickets.breakdown import FAIR_EDGE, Odds, explain
from games.rules.tickets.ticket import STAKES
from games.training.answers import Choice, Choices
from games.training.parts import PuzzleKind, Question, Verdict

STAKE = max(STAKES)
# After this many boards without the answer that was wanted, any clear one will do.
PATIENCE = 30
BARS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Level:
    single_card: int
    multi_card: int
    # Every wrong answer's edge is at least this far below the best one's.
    gap: Fraction


LEVELS = (
    Level(1, 0, Fraction(6, 100)),
    Level(1, 0, Fraction(3, 100)),
    Level(2, 0, Fraction(4, 100)),
    Level(1, 1, Fraction(5, 100)),
    Level(2, 1, Fraction(4, 100)),
    Level(2, 2, Fraction(3, 100)),
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    turned: Cards
    board: Board
    shows_deck: bool = False

    @property
    def lines(self) -> list[tuple[int, Side, Odds]]:
        """Each side that has a line, with the index of its question."""
        return [
            (index, side, found)
            for index, question in enumerate(self.board)
            for side in SIDES
            if (found := explain(question, side, self.turned))
        ]

    @property
    def edges(self) -> list[Fraction]:
        """For each choice. The last is to buy nothing."""
        return [*(found.edge for _, _, found in self.lines), Fraction(0)]


class BestLine(PuzzleKind[Puzzle]):
    key = "tickets-line"
    theme = "Edge"
    template = "polyzoa/training/lines.html"
    shape = Puzzle
    levels = (850, 1100, 1350, 1600, 1850, 2100)
    has_hard_mode = True
    habits = ("bad_line", "passed_edge", "small_stake")

    def make(self, rng: Random, level: int) -> Puzzle:
        wanted = LEVELS[level]
        # The clearest edges are mostly on YES, so the answer is chosen first.
        answer = rng.choice(("yes", "yes", "no", "no", None))
        tries = 0
        while True:
            tries += 1
            turned = deal(rng, rng.randint(3, 12))
            board = post_board(str(rng.random()), turned)
            single = [question for question in board if question.within == 1][: wanted.single_card]
            multi = [question for question in board if question.within > 1][: wanted.multi_card]
            puzzle = Puzzle(turned, (*single, *multi), shows_deck=level < 2)
            if len(puzzle.board) < wanted.single_card + wanted.multi_card:
                continue
            edges = puzzle.edges
            best = [*(side for _, side, _ in puzzle.lines), None][edges.index(max(edges))]
            if _is_clear(edges, wanted.gap) and (best == answer or tries > PATIENCE):
                return puzzle

    def ask(self, puzzle: Puzzle) -> Question:
        choices = [
            Choice(side.upper(), f"100 wins {found.line}", puzzle.board[index].text)
            for index, side, found in puzzle.lines
        ]
        return Question(
            "Which line is best, or none?", Choices((*choices, Choice("None of them"))), {"puzzle": puzzle}
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        lines, edges, given = puzzle.lines, puzzle.edges, int(answer)
        best = edges.index(max(edges))
        good = [index for index, edge in enumerate(edges) if edges[best] - edge <= FAIR_EDGE]
        # With nothing worth buying, explain the line that the player took, or else the least bad one.
        told = next(i for i in (best, given, edges.index(max(edges[:-1]))) if i < len(lines))
        index, side, found = lines[told]
        question = puzzle.board[index]
        labels = [f"{side.upper()}: {puzzle.board[index].text}" for index, side, _ in lines] + ["Buy nothing"]
        ranked = sorted(range(len(edges)), key=lambda each: -edges[each])
        shown = [each for place, each in enumerate(ranked) if place < BARS_SHOWN or each == given]
        any_of = question.any_of
        lost = tokens(float((edges[best] - edges[given]) * STAKE))
        return Verdict(
            given in good,
            best,
            answer=f"{side.upper()} has an edge of {_percent(float(found.edge))}."
            if told == best
            else "No line is worth buying.",
            cost="" if given == best else f"Yours gives up {lost} tokens on a stake of {STAKE}.",
            why=f"“{question.text}” {found.count}",
            picture={
                "lineup": line_up(puzzle.turned, odds.hitters(any_of), wording.many(any_of)),
                "bars": bar_chart(
                    "Edges, best first",
                    [(labels[each], float(edges[each])) for each in shown],
                    _percent,
                    best=range(len(good)),
                    yours=shown.index(given),
                ),
            },
        )


def _is_clear(edges: list[Fraction], gap: Fraction) -> bool:
    """At most two choices are about as good as the best, and the others are plainly worse."""
    behind = [max(edges) - edge for edge in edges]
    good = sum(each <= FAIR_EDGE for each in behind)
    return good <= (1 if len(edges) <= 3 else 2) and not any(FAIR_EDGE < each < gap for each in behind)


def _percent(edge: float) -> str:
    return f"{tokens(100 * edge, signed=True)}%"
