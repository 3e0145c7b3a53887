"""How fast the pure rules play, in CPU time on one core: `python -m benchmarks.rules`.

The last line is one JSON object. Each figure is the median of five runs of the same seeded games.
"""

import json
import time
from collections.abc import Callable
from random import Random
from statistics import median

from games.offline.simulation.running import Simulation, run, set_up
from games.rules.books import play as books
from games.rules.books.game import BooksRules
from games.rules.books.orders import PlaceOrder
from games.rules.polyzoa.deck import HITS

RUNS = 5
GAMES_A_RUN = {"auction": 2400, "tickets": 150, "books": 60}
WINDOWS_A_RUN = 50


def cpu_seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    return median(once() for _ in range(RUNS))


def games_a_second(game: str, games: int) -> float:
    """The loop that `simulate GAME --jobs 1` runs, with its usual bots."""
    plan = Simulation(game, games)
    contest = set_up(plan)
    return games / cpu_seconds(lambda: list(run(plan, contest, jobs=1)))


def full_window_milliseconds() -> float:
    """Clearing and settling 400 orders: 8 seats, each on both sides of all 25 books, at crossing prices."""
    rng = Random(0)
    dealt = BooksRules().deal(books.MAX_SEATS, rng)
    table = dealt.state
    for seat in range(books.MAX_SEATS):
        for book in HITS:
            yes = rng.randint(1, 40)
            table = books.apply(table, seat, PlaceOrder(book, "yes", yes, rng.randint(1, 4)))
            table = books.apply(table, seat, PlaceOrder(book, "no", 99 - yes, rng.randint(1, 4)))
    seconds = cpu_seconds(
        lambda: [books.turn(books.lock(table), dealt.deck[0]) for _ in range(WINDOWS_A_RUN)]
    )
    return 1000 * seconds / WINDOWS_A_RUN


def main() -> None:
    figures = {f"{game}_games_per_second": games_a_second(game, count) for game, count in GAMES_A_RUN.items()}
    figures["full_books_window_ms"] = full_window_milliseconds()
    print(json.dumps({name: round(figure, 1) for name, figure in figures.items()}))


if __name__ == "__main__":
    main()
