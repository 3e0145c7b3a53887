"""How well the Auction's coach agrees with what lots turned out to be worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from games.coach.auction_review import estimate
from games.rules.auction.bidding import Auction
from games.rules.auction.view import view_on


@dataclass(frozen=True, slots=True)
class Calibration:
    """The share of true values inside the 80% interval, and two mean absolute errors in cents."""

    lots: int
    held: float
    estimate_error: float
    midpoint_error: float


def calibrate(auctions: Sequence[Auction]) -> dict[int, Calibration]:
    """For each street, over the lots that reached it, taking one seat a lot in turn."""
    rows: dict[int, list[tuple[bool, float, float]]] = {}
    for index, auction in enumerate(auctions):
        value, midpoint = auction.lot.true_value, (auction.lot.low + auction.lot.high) / 2
        for street in range(1, auction.street + 1):
            guess = estimate(view_on(auction, index % auction.seats, street))
            row = guess.low <= value <= guess.high, abs(guess.mean - value), abs(midpoint - value)
            rows.setdefault(street, []).append(row)
    return {
        street: Calibration(len(seen), *map(fmean, zip(*seen, strict=True))) for street, seen in rows.items()
    }
