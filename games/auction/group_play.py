"""The Auction in a group: a round's lots, and its part in the standings."""

from typing import Any

from games.auction.archiving import as_recorded
from games.auction.models import Series
from games.groups.hosting import Hosting, hostings
from games.groups.models import Round
from games.groups.scores import Scorer, Scores, scorers
from games.rules.auction.scores import floored_profit, result_of
from games.rules.records import Record


class AuctionHosting(Hosting):
    noun = "lot"

    def room_options(self, round_: Round) -> dict[str, Any]:
        series = Series.objects.create().pk if round_.same_lots else None
        return {**super().room_options(round_), "series": series}

    def rooms_opened(self, round_: Round, options: dict[str, Any]) -> None:
        if options["series"]:
            Series.objects.get(pk=options["series"]).rooms.set(round_.rooms())


def score_lot(record: Record) -> Scores:
    """A gain counts as it does under the boards' first rule, so that a neighbour's gift can't win a class."""
    auction = as_recorded(record)
    winner, profit = result_of(auction).winner, floored_profit(auction)
    return Scores([profit if seat == winner else 0 for seat in range(auction.seats)])


hostings.register("auction", AuctionHosting())
scorers.register("auction", Scorer(score_lot, in_money=True))
