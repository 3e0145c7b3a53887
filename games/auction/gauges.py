"""Geometry for the coach's gauges, which set a street's bid beside what the lot was worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.coach.auction_review import StreetReview
from games.rules.auction.lot import Lot
from games.study.pictures import percent

# How far past the range a gauge stretches to show a bid, as a share of the range's width.
GAUGE_REACH = 0.6
# Room at a gauge's ends for the labels, in percent.
GAUGE_MARGIN = 9


@dataclass(frozen=True, slots=True)
class Span:
    x: str
    width: str


@dataclass(frozen=True, slots=True)
class Gauge:
    """One street on the scale that all of a lot's streets share."""

    review: StreetReview
    range: Span
    interval: Span
    estimate: str
    true_value: str
    worth_if_won: str | None
    bid: str | None


def gauges(lot: Lot, streets: Sequence[StreetReview]) -> list[Gauge]:
    reach = (lot.high - lot.low) * GAUGE_REACH
    marks = [lot.low, lot.high, *(street.bid for street in streets if street.bid)]
    start, end = max(min(marks), lot.low - reach), min(max(marks), lot.high + reach)

    def place(amount: int) -> float:
        share = (min(max(amount, start), end) - start) / (end - start or 1)
        return GAUGE_MARGIN + share * (100 - 2 * GAUGE_MARGIN)

    def span(low: int, high: int) -> Span:
        return Span(percent(place(low)), percent(place(high) - place(low)))

    return [
        Gauge(
            review=street,
            range=span(lot.low, lot.high),
            interval=span(street.estimate.low, street.estimate.high),
            estimate=percent(place(street.estimate.mean)),
            true_value=percent(place(lot.true_value)),
            worth_if_won=None if street.worth_if_won is None else percent(place(street.worth_if_won)),
            bid=percent(place(street.bid)) if street.bid else None,
        )
        for street in streets
    ]
