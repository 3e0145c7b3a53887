"""Ways to quote in Make a market, each played through the real exercise:

python -m benchmarks.training.market

Prints tokens a session of ten cards, with 95% intervals.
"""

from collections.abc import Callable
from random import Random
from statistics import fmean
from typing import Any

from benchmarks.live.harness import throwaway_database
from games.rules.books.house import quotes
from games.rules.intervals import interval_of
from games.rules.polyzoa.deck import Book, Cards

SESSIONS = 400

# A quote's middle and its margin.
Quoter = Callable[[Cards, Book, Random], tuple[float, int]]


def _fair(turned: Cards, book: Book) -> float:
    return float(quotes(turned)[book].fair)


def _miscounted(turned: Cards, book: Book, rng: Random) -> float:
    quote = quotes(turned)[book]
    return 100 * (quote.hits + rng.choice((-1, 1))) / quote.left


QUOTERS: dict[str, Quoter] = {
    "counts, ±4": lambda turned, book, rng: (_fair(turned, book), 4),
    "counts, ±1": lambda turned, book, rng: (_fair(turned, book), 1),
    "counts roughly, ±4": lambda turned, book, rng: (rng.gauss(_fair(turned, book), 3), 4),
    "miscounts by a card, ±4": lambda turned, book, rng: (_miscounted(turned, book, rng), 4),
    "never counts, ±6": lambda turned, book, rng: (_fair((), book), 6),
    "never counts, ±2": lambda turned, book, rng: (_fair((), book), 2),
}


def play(quoter: Quoter, rng: Random) -> Any:
    """One session's takings."""
    from games.polyzoa.training.market import MIDDLE, MakeAMarket, takings

    exercise = MakeAMarket()
    session = exercise.start(rng, "open")
    for book in session.books:
        middle, margin = quoter(session.turned, book, rng)
        form = {"answer": str(min(max(round(middle), MIDDLE.low), MIDDLE.high)), "margin": str(margin)}
        session = exercise.act(exercise.act(session, form, rng), {}, rng)
    return takings(session.rounds)


def _interval(values: list[int]) -> str:
    found = interval_of(values)
    return f"{found.mean:+.0f} ± {found.margin:.0f}"


def main() -> None:
    with throwaway_database():
        for name, quoter in QUOTERS.items():
            sessions = [play(quoter, Random(seed)) for seed in range(SESSIONS)]
            print(
                f"{name}: spread {fmean(each.spread for each in sessions):+.0f},",
                f"sharp {fmean(each.sharp for each in sessions):+.0f},",
                f"together {_interval([each.spread + each.sharp for each in sessions])},",
                f"with the cards' luck {_interval([each.result for each in sessions])}",
            )


if __name__ == "__main__":
    main()
