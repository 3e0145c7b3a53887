"""Make a market: quote both sides of one book on each of ten cards, to the simulated crowd."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from games.charts.bars import bar_chart
from games.charts.number_line import number_line
from games.polyzoa.training import crowd
from games.polyzoa.training.crowd import Market
from games.polyzoa.training.decks import deal, line_up, open_book
from games.rules.books.clearing import Fill
from games.rules.books.house import quotes
from games.rules.money import tokens
from games.rules.polyzoa.deck import HITS, Book, Card, Cards, label
from games.rules.refusal import Refusal
from games.training.answers import Number
from games.training.parts import Exercise, Variant

ROUNDS = 10
TURNED_FIRST = 3
# How far each side of the quote is from its middle.
MARGINS = (1, 2, 3, 4, 6)
FIRST_MARGIN = 3
# No color or character is worth more than 4 of the last 7 cards.
MIDDLE = Number("The middle of your quote", 2, 70, start=21, decimals=0)
VARIANTS = {
    "open": ("Cards on show", "The turned cards stay on the table."),
    "hard": ("Hard mode", "You see each card once, and then it is hidden."),
}

_best_profits: dict[Fraction, float] = {}


@dataclass(frozen=True)
class Round:
    """`expected` and `best` are what this quote, and the best one, earn on average over all crowds."""

    market: Market
    buyers: int
    sellers: int
    card: Card
    expected: float
    best: float

    @cached_property
    def fill(self) -> Fill | None:
        return self.market.maker_fill(self.buyers, self.sellers)

    @property
    def edge(self) -> float:
        return float(self.market.edge(self.fill))

    @property
    def gain(self) -> int:
        return self.fill.gain(self.card) if self.fill else 0

    @property
    def hit(self) -> bool:
        return self.card in HITS[self.market.book]


@dataclass(frozen=True, slots=True)
class Session:
    """`deck` holds the cards to come as well as those turned, and `books` each round's book."""

    deck: Cards
    books: tuple[Book, ...]
    hard: bool
    rounds: tuple[Round, ...] = ()
    margin: int = FIRST_MARGIN
    # Whether the last round's outcome is on the screen, rather than the next round's form.
    is_reviewing: bool = False

    @property
    def turned(self) -> Cards:
        return self.deck[: TURNED_FIRST + len(self.rounds)]


@dataclass(frozen=True, slots=True)
class Takings:
    """In whole tokens. The result is exactly `spread + sharp + luck`."""

    spread: int
    sharp: int
    result: int

    @property
    def luck(self) -> int:
        return self.result - self.spread - self.sharp


def takings(rounds: Sequence[Round]) -> Takings:
    """A fill at a bad price is put down to the counters, since they always take such a price in full."""
    return Takings(
        spread=round(sum(max(each.edge, 0) for each in rounds)),
        sharp=round(sum(min(each.edge, 0) for each in rounds)),
        result=sum(each.gain for each in rounds),
    )


class MakeAMarket(Exercise[Session]):
    key = "market"
    title = "Make a market"
    summary = "Quote both sides to a crowd. Some of them count the deck."
    template = "polyzoa/training/market.html"
    shape = Session

    def variants(self, bests: Mapping[str, int]) -> list[Variant]:
        return [
            Variant(key, title, detail, f"Best {bests[key]}%" if key in bests else "")
            for key, (title, detail) in VARIANTS.items()
        ]

    def standing(self, bests: Mapping[str, int]) -> str:
        return f"Best {max(bests.values())}%" if bests else f"{ROUNDS} cards"

    def start(self, rng: Random, variant: str) -> Session:
        deck = deal(rng, TURNED_FIRST + ROUNDS)
        books = tuple(open_book(rng, deck[: TURNED_FIRST + played]) for played in range(ROUNDS))
        return Session(deck, books, hard=variant == "hard")

    def act(self, state: Session, form: Mapping[str, str], rng: Random) -> Session:
        if state.is_reviewing:
            return replace(state, is_reviewing=False)
        middle = int(MIDDLE.read(form.get("answer", "")))
        if form.get("margin", "") not in map(str, MARGINS):
            raise Refusal("bad_answer", "Choose one of the margins shown.")
        turned, book, margin = state.turned, state.books[len(state.rounds)], int(form["margin"])
        market = Market.around(turned, book, middle, margin)
        expected = market.expected_profit()
        played = Round(
            market,
            *market.draw_careless(rng),
            card=state.deck[len(turned)],
            expected=expected,
            best=max(expected, best_profit(turned, book)),
        )
        return replace(state, rounds=(*state.rounds, played), margin=margin, is_reviewing=True)

    def screen(self, state: Session) -> dict[str, Any]:
        rounds = state.rounds
        shown: dict[str, Any] = {
            "hard": state.hard,
            "number": len(rounds) + (not state.is_reviewing),
            "rounds": ROUNDS,
            "edge": round(sum(each.edge for each in rounds)),
        }
        if state.is_reviewing:
            return shown | _review(rounds[-1], state.hard) | {"is_last": len(rounds) == ROUNDS}
        if len(rounds) == ROUNDS:
            return shown | _summary(rounds)
        return shown | {
            "book": state.books[len(rounds)],
            "turned": () if state.hard and rounds else state.turned,
            "turned_count": len(state.turned),
            "middle": MIDDLE,
            "margins": MARGINS,
            "margin": state.margin,
        }

    def score(self, state: Session) -> int | None:
        """What the quotes earn on average, as a percentage of what the best ones would."""
        if state.is_reviewing or len(state.rounds) < ROUNDS:
            return None
        expected, best = sum(each.expected for each in state.rounds), sum(each.best for each in state.rounds)
        return max(0, round(100 * expected / best))


def best_profit(turned: Cards, book: Book) -> float:
    """It depends on fair value alone, which takes few values, so each is worked out once."""
    fair = quotes(turned)[book].fair
    if fair not in _best_profits:
        # Quotes that are narrower or further off centre than these always earn less.
        _best_profits[fair] = max(
            Market.around(turned, book, middle, margin).expected_profit()
            for middle in range(round(fair) - 2, round(fair) + 3)
            for margin in MARGINS[2:]
        )
    return _best_profits[fair]


def _review(played: Round, hard: bool) -> dict[str, Any]:
    market = played.market
    fair = float(market.fair)
    return {
        "round": played,
        "crowd": _crowd(played),
        # The cards left would tell a player in hard mode which have gone.
        "lineup": None if hard else line_up(market.turned, HITS[market.book], label(market.book)),
        "number_line": number_line(
            "Fair",
            (0, 100),
            lambda price: f"{round(price, 1):g}",
            accepted=(market.bid, market.ask),
            best=fair,
            given=None,
        ),
    }


def _crowd(played: Round) -> list[tuple[str, str]]:
    """Each trader, and what they did."""
    careless = ["buys"] * played.buyers + ["sells"] * played.sellers
    careless += ["waits"] * (crowd.CARELESS - len(careless))
    counters = played.market.counters
    sharp = "buys" if counters > 0 else "sells" if counters < 0 else "waits"
    return [("careless", action) for action in careless] + [("sharp", sharp)] * crowd.COUNTERS


def _summary(rounds: Sequence[Round]) -> dict[str, Any]:
    total = takings(rounds)
    parts = [
        ("Earned from the spread", total.spread),
        ("Lost to the sharp ones", total.sharp),
        ("Luck of the cards", total.luck),
    ]
    return {
        "takings": total,
        "expected": sum(each.expected for each in rounds),
        "best": sum(each.best for each in rounds),
        "bars": bar_chart("Where your result came from", parts, lambda part: tokens(part, signed=True)),
    }
