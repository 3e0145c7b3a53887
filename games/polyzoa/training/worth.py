"""Books: what is this book worth?"""

from dataclasses import dataclass
from random import Random

from games.charts.number_line import number_line
from games.polyzoa.training.decks import deal, line_up, open_book
from games.rules.books.house import PAYOUT, quotes
from games.rules.money import tokens
from games.rules.polyzoa.deck import HITS, SIDES, Book, Cards, Side, label, unseen
from games.training.answers import Number
from games.training.parts import PuzzleKind, Question, Verdict

CONTRACTS = 10


@dataclass(frozen=True, slots=True)
class Puzzle:
    turned: Cards
    book: Book
    side: Side
    # An answer this near to fair value is right. Miscounting by one card is always further off.
    tolerance: int
    shows_deck: bool


class BookWorth(PuzzleKind[Puzzle]):
    key = "books-worth"
    theme = "Counting the deck"
    template = "polyzoa/training/worth.html"
    shape = Puzzle
    levels = (550, 800, 1050, 1300, 1550)
    has_hard_mode = True
    habits = ("overpaid", "traded_alone")

    def make(self, rng: Random, level: int) -> Puzzle:
        # The first level leaves 10 cards, so that the division is easy.
        turned = deal(rng, 9 if level == 0 else rng.randint(3, 6 + 2 * level - level // 2))
        side = rng.choice(SIDES) if level >= 3 else "yes"
        return Puzzle(turned, open_book(rng, turned), side, (3, 3, 2, 2, 1)[level], shows_deck=level < 2)

    def ask(self, puzzle: Puzzle) -> Question:
        return Question(
            f"What is {puzzle.side.upper()} on {label(puzzle.book)} worth?",
            Number("The price", 0, PAYOUT),
            {"puzzle": puzzle},
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        quote = quotes(puzzle.turned)[puzzle.book]
        hitting = HITS[puzzle.book] if puzzle.side == "yes" else unseen(puzzle.turned) - HITS[puzzle.book]
        lineup = line_up(puzzle.turned, hitting, f"{puzzle.side.upper()} on {label(puzzle.book)}")
        fair = float(quote.fair if puzzle.side == "yes" else PAYOUT - quote.fair)
        off = abs(answer - fair)
        correct = off <= puzzle.tolerance
        trade = "Buying" if answer > fair else "Selling"
        accepted = fair - puzzle.tolerance, fair + puzzle.tolerance
        return Verdict(
            correct,
            best=round(fair, 1),
            answer=f"It is worth {_price(fair)}.",
            cost=f"You said {answer:g}."
            if correct
            else f"{trade} {CONTRACTS} at {answer:g} loses {tokens(off * CONTRACTS)} tokens on average.",
            why=f"A contract pays {PAYOUT}, and {puzzle.side.upper()} wins on {len(lineup.hits)} of the "
            f"{lineup.left} cards left. {PAYOUT} × {len(lineup.hits)} ÷ {lineup.left} = {_price(fair)}.",
            picture={
                "lineup": lineup,
                "number_line": number_line(
                    "Worth", (0, PAYOUT), _price, accepted=accepted, best=fair, given=answer
                ),
            },
        )


def _price(price: float) -> str:
    return f"{round(price, 1):g}"
