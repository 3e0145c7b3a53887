"""Books: quote it. Each quote is graded by what it earns on average from the simulated crowd."""

from dataclasses import dataclass
from random import Random

from games.charts.bars import bar_chart
from games.polyzoa.training.crowd import Market
from games.polyzoa.training.decks import deal, line_up, open_book
from games.rules.books.house import quotes
from games.rules.money import tokens
from games.rules.polyzoa.deck import HITS, Book, Cards, label
from games.training.answers import Choice, Choices
from games.training.parts import PuzzleKind, Question, Verdict

CHOICES = 4
# Every wrong quote earns at least this many tokens less than the right one.
CLEAR_GAP = 9
# For each level: how far each side of a quote is from its middle, and the step between the choices' middles.
LEVELS = ((4, 12), (4, 8), (3, 6), (3, 4), (2, 3))


@dataclass(frozen=True, slots=True)
class Puzzle:
    turned: Cards
    book: Book
    quotes: tuple[tuple[int, int], ...]
    shows_deck: bool

    @property
    def markets(self) -> list[Market]:
        return [Market(self.turned, self.book, bid, ask) for bid, ask in self.quotes]


class QuoteIt(PuzzleKind[Puzzle]):
    key = "books-quote"
    theme = "The spread"
    template = "polyzoa/training/quotes.html"
    shape = Puzzle
    levels = (650, 900, 1150, 1400, 1650)
    has_hard_mode = True
    habits = ("paid_spread", "passed_trade")

    def make(self, rng: Random, level: int) -> Puzzle:
        margin, step = LEVELS[level]
        # Chosen first, so that the right answer is as likely to be in any place.
        place = rng.randrange(CHOICES)
        while True:
            turned = deal(rng, rng.randint(3, 13))
            book = open_book(rng, turned)
            fair = round(quotes(turned)[book].fair)
            middles = [fair + (index - place) * step for index in range(CHOICES)]
            if middles[0] <= margin or middles[-1] + margin >= 100:
                continue
            offered = tuple((middle - margin, middle + margin) for middle in middles)
            puzzle = Puzzle(turned, book, offered, shows_deck=level < 2)
            second, best = sorted(market.expected_profit() for market in puzzle.markets)[-2:]
            if best - second >= CLEAR_GAP:
                return puzzle

    def ask(self, puzzle: Puzzle) -> Question:
        return Question(
            f"Which quote on {label(puzzle.book)} earns the most?",
            Choices(tuple(Choice(f"{bid} / {ask}", "buy / sell") for bid, ask in puzzle.quotes)),
            {"puzzle": puzzle},
        )

    def judge(self, puzzle: Puzzle, answer: float) -> Verdict:
        markets, given = puzzle.markets, int(answer)
        profits = [market.expected_profit() for market in markets]
        best = profits.index(max(profits))
        lineup, mine = line_up(puzzle.turned, HITS[puzzle.book], label(puzzle.book)), markets[given]
        fault = ""
        if mine.counters:
            wrong = f"sell to you at {mine.bid}" if mine.counters < 0 else f"buy from you at {mine.ask}"
            fault = f" Traders who count the deck would {wrong}, and you would lose on every contract."
        labels = [f"{bid} / {ask}" for bid, ask in puzzle.quotes]
        return Verdict(
            given == best,
            best,
            answer=f"Buy at {markets[best].bid} and sell at {markets[best].ask}.",
            cost="" if given == best else f"Yours gives up {tokens(profits[best] - profits[given])} tokens.",
            why=f"{len(lineup.hits)} of the {lineup.left} cards left hit, so fair value is "
            f"{float(mine.fair):.1f}. A quote on both sides of it earns from careless traders.{fault}",
            picture={
                "lineup": lineup,
                "bars": bar_chart(
                    "Tokens earned on average",
                    list(zip(labels, profits, strict=True)),
                    lambda profit: tokens(profit, signed=True),
                    [best],
                    given,
                ),
            },
        )
