"""Geometry for the coach's gauges, which set a street's bid beside what the lot was worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.charts.scale import Scale, Span
from games.coach.auction_review import StreetReview
from games.rules.auction.lot import Lot

# How far past the range a gauge stretches to show a bid, as a share of the range's width.
GAUGE_REACH = 0.6
# Room at a gauge's ends for the labels, in percent.
GAUGE_MARGIN = 9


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
    across = Scale.over([max(min(marks), lot.low - reach), min(max(marks), lot.high + reach)], GAUGE_MARGIN)
    return [
        Gauge(
            review=street,
            range=across.span(lot.low, lot.high),
            interval=across.span(street.estimate.low, street.estimate.high),
            estimate=across.percent(street.estimate.mean),
            true_value=across.percent(lot.true_value),
            worth_if_won=None if street.worth_if_won is None else across.percent(street.worth_if_won),
            bid=across.percent(street.bid) if street.bid else None,
        )
        for street in streets
    ]
