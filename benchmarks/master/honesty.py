"""Whether the grades tell the truth: `python -m benchmarks.master.honesty [costs] [order] [speed]`."""

import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, median

from benchmarks.master.deals import SIZES, deal_lots, in_dollars, interval, play, profit
from games.bots.auction import STRATEGIES, Strategy, novice, sharp, steady
from games.bots.auction_grader import Analysis, analyse, grade_lot
from games.bots.master import master
from games.bots.valuation import believe
from games.coach.grades import GRADES, Grade, accuracy, grade_of
from games.rules.auction.bidding import STREET_NAMES, Auction, PlaceBid
from games.rules.auction.view import AuctionView

TRIALS = 10_000
RANKED_LOTS = 400
# A pupil's bid on the street under test, as a share of the lot's worth on its cards.
WILDNESS = {1: (0.4, 1.25), 2: (0.62, 1.15), 3: (0.75, 1.1)}


@dataclass(frozen=True, slots=True)
class Trial:
    """What a bid was said to cost, and how much more the best bid really made on the same lot."""

    seats: int
    street: int
    grade: Grade
    predicted: int
    gained: int


def trial(lot: Auction, seats: int, street: int, rng: Random) -> Trial | None:
    """A pupil plays like Steady up to one street, makes a haphazard bid, and then follows the grades' advice.

    Its twin makes the best bid instead. Both face Masters. None if the lot ends before that street.
    """
    analyses = {}

    def analysis(seen: AuctionView) -> Analysis:
        return analyses.get(seen) or analyses.setdefault(seen, analyse(seen))

    share, said = rng.uniform(*WILDNESS[street]), []

    def pupil(is_twin: bool) -> Strategy:
        def strategy(seen: AuctionView) -> list[PlaceBid]:
            if seen.street < street:
                return steady(seen)
            if seen.street > street or is_twin:
                return [PlaceBid(analysis(seen).best)]
            bid = round(share * believe(seen).mean())
            said.append((analysis(seen).cost(bid), analysis(seen).yardstick))
            return [PlaceBid(bid)]

        return strategy

    made, best = (profit(play(lot, [pupil(is_twin), *[master] * (seats - 1)])) for is_twin in (False, True))
    return Trial(seats, street, grade_of(*said[0]), said[0][0], best - made) if said else None


def run_trials(lots: Sequence[Auction]) -> list[Trial]:
    rng = Random(0)
    cases = [(seats, street) for seats in SIZES for street in STREET_NAMES]
    return [found for index, lot in enumerate(lots) if (found := trial(lot, *cases[index % len(cases)], rng))]


def show_costs() -> None:
    groups = defaultdict(list)
    for each in (trials := run_trials(deal_lots(TRIALS, "costs"))):
        for name in (f"{each.seats} seats", STREET_NAMES[each.street], each.grade):
            groups[name].append(each)
    groups["all"] = trials
    for name in ("all", *(f"{seats} seats" for seats in SIZES), *STREET_NAMES.values(), *GRADES):
        predicted = fmean(each.predicted for each in groups[name]) / 100
        gained = in_dollars([each.gained for each in groups[name]])
        print(f"{name}, {len(groups[name]):,} bids: predicted cost {predicted:.2f}, real gain {gained}")


def show_order() -> None:
    lots = deal_lots(RANKED_LOTS, "order")
    bots = list(STRATEGIES.values())
    together = [play(lot, bots) for lot in lots]
    _show_accuracies(
        "at one table", [[accuracy(grade_lot(each, seat)) for each in together] for seat in range(4)]
    )
    tables = {
        "one Master": [master],
        "three Masters": [master] * 3,
        "the practice bots": [novice, steady, sharp],
    }
    for name, rivals in tables.items():
        scores = [[accuracy(grade_lot(play(lot, [bot, *rivals]), 0)) for lot in lots] for bot in bots]
        _show_accuracies(f"each against {name}", scores)


def _show_accuracies(title: str, scores: Sequence[Sequence[float]]) -> None:
    figures = (
        "{} {:.1f} ± {:.1f}".format(name, *interval(each))
        for name, each in zip(STRATEGIES, scores, strict=True)
    )
    print(f"Accuracy {title}: {', '.join(figures)}", flush=True)


def show_speed() -> None:
    lots = deal_lots(100, "speed")
    for table in ([steady, master], [novice, steady, sharp, master], [steady, *[master] * 3], [steady] * 4):
        times = []
        for auction in (play(lot, table) for lot in lots):
            started = time.process_time()
            for seat in range(auction.seats):
                grade_lot(auction, seat)
            times.append((time.process_time() - started) * 1000)
        names = ", ".join(bot.__name__ for bot in table)
        print(f"Every seat of {names}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    parts = {"costs": show_costs, "order": show_order, "speed": show_speed}
    for part in sys.argv[1:] or parts:
        parts[part]()
