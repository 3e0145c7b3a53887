"""How often a class's debrief misleads it, over simulated classes:

python -m benchmarks.classes [--classes 1000] [--students 30]

It uses the site's own dealing, export rows and debrief. The students are a model: each bids a share of a
noisy estimate, keeps their own keenness all lesson, and takes no notice of the winner's curse.
"""

import argparse
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from accounts.models import Player  # noqa: E402
from games.auction import debrief  # noqa: E402
from games.auction.exports import BidRow, rows_of_lot  # noqa: E402
from games.auction.group_play import EXPERIMENTS  # noqa: E402
from games.bots.auction import STRATEGIES  # noqa: E402
from games.bots.samples import sample_quotes  # noqa: E402
from games.bots.valuation import believe  # noqa: E402
from games.groups.comparison import compare  # noqa: E402
from games.groups.experiments import Experiment, Seating, assign  # noqa: E402
from games.groups.results import Origin  # noqa: E402
from games.groups.splitting import split  # noqa: E402
from games.rules.auction.bidding import Auction, close_street, place_bid  # noqa: E402
from games.rules.auction.lot import Lot  # noqa: E402
from games.rules.auction.making import make_lot  # noqa: E402
from games.rules.auction.view import view  # noqa: E402
from games.rules.intervals import Interval  # noqa: E402

LOTS = 5
LOTS_TO_DRAW_FROM = 20_000
PERSON, BOT = Player(name="Student"), Player(name="Bot", kind=Player.Kind.BOT)


@dataclass(frozen=True)
class Student:
    keenness: float
    noise: float


class Lesson:
    def __init__(self, students: int, lots: Sequence[Lot], rng: Random) -> None:
        self.lots, self.rng = lots, rng
        self.students = [Student(rng.gauss(0.92, 0.06), rng.uniform(0.04, 0.14)) for _ in range(students)]
        self.everyone = range(students)

    def play(self, number: int, seatings: Sequence[Seating], *, same_lots: bool = False) -> list[BidRow]:
        shared = self.rng.sample(self.lots, LOTS)
        rows: list[BidRow] = []
        for table, seating in enumerate(seatings):
            for index, lot in enumerate(shared if same_lots else self.rng.sample(self.lots, LOTS)):
                rows += self._bid(Origin(number, table, f"{number}-{table}-{index}"), index, lot, seating)
        return rows

    def _bid(self, origin: Origin, number: int, lot: Lot, seating: Seating) -> list[BidRow]:
        people, bots = seating.people, seating.condition.bots
        auction = Auction(str(self.rng.random()), "", "", lot, len(people) + len(bots))
        # The coach halves a student's own error.
        care = 0.5 if seating.condition.options.get("coach") else 1
        estimates = {}
        while not auction.result:
            for seat, person in enumerate(people):
                student = self.students[person]
                guess = believe(view(auction, seat)).mean() * self.rng.gauss(1, student.noise * care)
                estimates[auction.street, seat] = estimate = min(max(round(guess), lot.low), lot.high)
                auction = place_bid(auction, seat, round(estimate * student.keenness))
            for seat, bot in enumerate(bots, start=len(people)):
                for command in STRATEGIES[bot](view(auction, seat)):
                    auction = place_bid(auction, seat, command.amount)
            auction = close_street(auction)
        return list(
            rows_of_lot(origin, number, auction, [PERSON] * len(people) + [BOT] * len(bots), estimates)
        )

    def at_tables_of(self, size: int) -> list[Seating]:
        return [Seating(table) for table in split(self.everyone, size, [], self.rng)]


def by_table_size(lessons: Sequence[Lesson], *, same_lots: bool) -> None:
    """One round at tables of 4, and then one at tables of 2."""
    seen: Counter[str] = Counter()
    for lesson in lessons:
        rows = lesson.play(1, lesson.at_tables_of(4), same_lots=same_lots)
        rows += lesson.play(2, lesson.at_tables_of(2), same_lots=same_lots)
        bids = debrief.Bids(rows, (1, 2) if same_lots else ())
        wins = bids.wins_by(lambda row: row.table_size)
        lost = {size: fmean(row.profit < 0 for row in rows) for size, rows in wins.items()}
        expected, actual, estimates = (
            bids.size_effect(),
            bids.size_effect(debrief.actual_overpayment),
            bids.estimates(),
        )
        assert expected and actual and estimates
        gap = expected[2]
        seen["backwards by the share of winners who lost money"] += lost[2] > lost[max(lost)]
        seen["backwards by actual overpayment"] += actual[2].mean < 0
        seen["backwards by expected overpayment"] += gap.mean < 0
        seen["the debrief says that it is backwards"] += gap.excludes_zero and gap.mean < 0
        seen["the debrief says that bigger tables overpay more"] += gap.excludes_zero and gap.mean > 0
        seen["the debrief says that the class was about right"] += not estimates["everyone"].excludes_zero
        winner = estimates["winner"]
        seen["the debrief says that the winners were too high"] += winner.excludes_zero and winner.mean > 0
    print("The same lots at every table:" if same_lots else "Independent lots:")
    for outcome, count in seen.items():
        print(f"  {count / len(lessons):6.1%} {outcome}")


def coverage(lessons: Sequence[Lesson], experiment: Experiment) -> None:
    """The true difference is taken to be the mean over all the classes."""
    gaps: dict[str, list[Interval]] = {measure.title: [] for measure in debrief.MEASURES}
    labels = [condition.label for condition in experiment.conditions]
    for lesson in lessons:
        seatings = assign(lesson.everyone, 4, experiment, lesson.rng)
        rows = lesson.play(1, seatings)
        conditions = {table: seating.condition.label for table, seating in enumerate(seatings)}
        for measure in debrief.MEASURES:
            if compared := compare(measure, rows, labels, conditions):
                gaps[measure.title].append(compared.gap)
    print(f"{experiment.title}:")
    for title, found in gaps.items():
        truth = fmean(gap.mean for gap in found)
        held = [abs(gap.mean - truth) <= gap.margin for gap in found if gap.margin is not None]
        clear = fmean(gap.excludes_zero for gap in found)
        share = f"{fmean(held):.1%}" if held else "none"
        print(f"  {title}: {truth:+.1f}, held by {share} of {len(held)} intervals, clear in {clear:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=1000)
    parser.add_argument("--students", type=int, default=30)
    options = parser.parse_args()
    rng, catalogue = Random(0), sample_quotes()
    categories = rng.choices(sorted(catalogue), k=LOTS_TO_DRAW_FROM)
    lots = [make_lot(category, catalogue[category], rng) for category in categories]
    lessons = [Lesson(options.students, lots, rng) for _ in range(options.classes)]
    by_table_size(lessons, same_lots=True)
    by_table_size(lessons, same_lots=False)
    for experiment in EXPERIMENTS:
        coverage(lessons, experiment)


if __name__ == "__main__":
    main()
