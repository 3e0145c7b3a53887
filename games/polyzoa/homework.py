"""Books and Tickets as a course's homework."""

from collections.abc import Iterator

from games.coach.grades import Decision
from games.courses.homework import Assignable, assignables
from games.polyzoa.training.market import ROUNDS, MakeAMarket, Session
from games.rules.polyzoa.deck import label

BOOKS_ADVICE = (
    "This teaches the screen before a lesson. Against the house alone the best play is not to trade, so it "
    f"is marked by completion and has no accuracy. For Books homework with a grade, set {MakeAMarket.title}."
)
MARKET_ADVICE = (
    f"In each session the student quotes both sides of a book on {ROUNDS} cards, to a simulated crowd. Its "
    "accuracy is what their quotes earn on average, as a share of what the best quotes would."
)
TICKETS_ADVICE = "Every ticket bought or passed over is graded on its exact odds. A table has 18 boards."


def quotes_made(session: Session) -> Iterator[Decision]:
    """A quote that loses money on average is a blunder."""
    for number, played in enumerate(session.rounds, start=1):
        market = played.market
        yield Decision(
            step=str(number),
            title=label(market.book),
            kind="quote",
            subject=market.book,
            cost=round(played.best - played.expected),
            yardstick=round(played.best),
            sentence=f"You quoted {market.bid} / {market.ask}, and fair value was {float(market.fair):.1f}.",
        )


make_a_market = Assignable("session", usual=3, most=20, advice=MARKET_ADVICE, decisions=quotes_made)
assignables.register(
    "books",
    Assignable(
        "table",
        usual=1,
        most=10,
        advice=BOOKS_ADVICE,
        rivals="the house",
        is_graded=False,
        exercises={MakeAMarket.key: make_a_market},
    ),
)
assignables.register("tickets", Assignable("table", usual=2, most=10, advice=TICKETS_ADVICE, rivals="Sage"))
