"""The Auction's part in ratings and the boosting report."""

from games.auction.archiving import as_recorded
from games.bots.margin import rated_margins
from games.rules.auction.conduct import conduct_of
from games.rules.records import Record
from leaderboards.ratings.measuring import Measure, measurers


def measure_lot(record: Record) -> Measure:
    auction = as_recorded(record)
    return Measure(rated_margins(auction), [conduct_of(auction, seat) for seat in range(auction.seats)])


measurers.register("auction", measure_lot)
