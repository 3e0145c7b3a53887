"""The Auction in a group: a round's lots, and its part in the standings."""

from typing import Any

from django.db.models import QuerySet

from games.archive.models import FinishedGame
from games.auction.archiving import as_recorded
from games.auction.models import Estimate, Series
from games.groups.experiments import Condition, Experiment
from games.groups.hosting import Estimates, Hosting, hostings
from games.groups.models import Round
from games.groups.scores import Scorer, Scores, scorers
from games.rules.auction.bidding import STREET_NAMES
from games.rules.auction.scores import floored_profit, result_of
from games.rules.records import Record

EXPERIMENTS = (
    Experiment(
        "table_size",
        "Tables of 2 or of 4",
        (Condition("Tables of 2", people=2), Condition("Tables of 4", people=4)),
    ),
    Experiment(
        "rivals",
        "People or bots as rivals",
        (
            Condition("Against people"),
            Condition("Against bots", people=1, bots=("steady", "novice", "sharp")),
        ),
    ),
    Experiment(
        "coach",
        "With or without the coach's estimate",
        (Condition("Without the coach"), Condition("With the coach", options={"coach": True})),
    ),
)


class AuctionHosting(Hosting):
    noun = "lot"
    experiments = EXPERIMENTS
    takes_estimates = True

    def estimates(self, games: QuerySet[FinishedGame]) -> Estimates:
        given = Estimate.objects.filter(lot__in=games.values("pk"))
        return {
            (lot_id, seat, STREET_NAMES[street].lower()): amount
            for lot_id, seat, street, amount in given.values_list("lot", "seat", "street", "amount")
        }

    def room_options(self, round_: Round) -> dict[str, Any]:
        series = Series.objects.create().pk if round_.same_lots else None
        return {**super().room_options(round_), "series": series, "estimates": round_.asks_estimates}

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
