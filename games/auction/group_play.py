"""The Auction in a group: a round's lots, and its part in the standings."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Sum

from accounts.models import Player
from games.archive.models import FinishedGameQuerySet, FinishedSeat
from games.auction.models import Series
from games.groups.hosting import Hosting, hostings
from games.groups.models import Round
from games.groups.standings import Contest, scorers


class AuctionHosting(Hosting):
    noun = "lot"

    def room_options(self, round_: Round) -> dict[str, Any]:
        series = Series.objects.create().pk if round_.same_lots else None
        return {**super().room_options(round_), "series": series}

    def rooms_opened(self, round_: Round, options: dict[str, Any]) -> None:
        if options["series"]:
            Series.objects.get(pk=options["series"]).rooms.set(round_.rooms())


def profit_in_each_round(lots: FinishedGameQuerySet) -> Iterator[Contest]:
    """A round is one contest for the whole group, whichever table a player sat at."""
    seats = FinishedSeat.objects.filter(game__in=lots).exclude(player__kind=Player.Kind.BOT)
    rounds: defaultdict[int, dict[int, int]] = defaultdict(dict)
    totals = seats.values_list("game__room__group_table__round", "player").annotate(Sum("score"))
    for round_id, player_id, profit in totals:
        rounds[round_id][player_id] = int(profit)
    for profits in rounds.values():
        ranked = sorted(profits.values(), reverse=True)
        yield Contest({player_id: ranked.index(profit) + 1 for player_id, profit in profits.items()}, profits)


hostings.register("auction", AuctionHosting())
scorers.register("auction", profit_in_each_round)
