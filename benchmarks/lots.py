"""The lot maker's figures and the coach's calibration, over lots read from standard input:

python manage.py preview_lots --count 10000 | python -m benchmarks.lots
"""

import json
import sys
from itertools import cycle, islice
from statistics import fmean

from games.bots.auction import novice, sharp, steady
from games.bots.auction_grader import analyse
from games.coach.calibration import calibrate
from games.offline.built_in import AUCTION
from games.offline.match import Match
from games.rules.auction.bidding import MAX_SEATS, MIN_SEATS, Auction
from games.rules.auction.lot import Lot, Position
from games.rules.auction.quality import Quality, measure
from games.rules.auction.view import view_on
from games.rules.game import DealtGame

HELD_AT_LEAST, HELD_AT_MOST = 0.77, 0.83
BOTS = (novice, steady, sharp)
SIZES = MAX_SEATS - MIN_SEATS + 1


def read_lot(line: str) -> Lot:
    lot = json.loads(line)
    low, high = lot["range"]
    return Lot(lot["category"], low, high, tuple(Position(**card) for card in lot["positions"]))


def play(index: int, lot: Lot) -> Auction:
    """Tables of every size in turn, with the bots taking turns to sit first."""
    first, extra = divmod(index % (len(BOTS) * SIZES), SIZES)
    strategies = list(islice(cycle(BOTS), first, first + MIN_SEATS + extra))
    auction = Auction(str(index), "", "", lot, len(strategies))
    return Match(AUCTION, DealtGame(auction), strict=True).play_out(strategies).state


def show_quality(quality: Quality) -> None:
    print(f"Bad ranges: {quality.bad_ranges}. Lots that repeat a market: {quality.repeated_markets}.")
    print("True values in each fifth:", ", ".join(f"{float(share):.1%}" for share in quality.fifths))
    print(f"Variance that any three cards explain: at least {quality.explained:.1%}")
    print(f"Lots with a losing card: {float(quality.with_a_loser):.1%}")
    print(f"Most uneven place in the deal: {quality.favour:.1f} standard errors")


def check_coach(auctions: list[Auction]) -> list[str]:
    shortfalls = []
    for number, street in calibrate(auctions).items():
        print(
            f"Street {number}, {street.lots:,} lots: the interval held {street.held:.1%}; mean error "
            f"${street.estimate_error / 100:.2f}, against the midpoint's ${street.midpoint_error / 100:.2f}"
        )
        if not HELD_AT_LEAST <= street.held <= HELD_AT_MOST or street.estimate_error >= street.midpoint_error:
            shortfalls.append(f"the coach on street {number}")
    # What the winner's last grade takes the lot to be worth, without the work of grading every street.
    luck = [
        result.true_value
        - analyse(view_on(each, result.winner, result.street)).outlook(result.price).worth_if_won
        for each in auctions
        if (result := each.result) and result.winner is not None
    ]
    print(f"The winner's mean luck with the cards: ${fmean(luck) / 100:.2f}")
    return shortfalls


def main() -> None:
    lots = [read_lot(line) for line in sys.stdin]
    show_quality(quality := measure(lots))
    if shortfalls := quality.shortfalls + check_coach([play(*each) for each in enumerate(lots)]):
        sys.exit(f"Short of the target: {', '.join(shortfalls)}")


if __name__ == "__main__":
    main()
