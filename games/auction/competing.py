"""The Auction in a competition: a deal is one lot."""

from collections.abc import Sequence
from typing import Any

from games.arena.parts import Duplicate, duplicates
from games.auction.archiving import as_recorded
from games.auction.game import AuctionGame
from games.auction.models import Series
from games.bots.margin import rated_margins
from games.rooms.models import Room
from games.rules.money import dollars
from games.rules.records import Record


class DuplicateLots(Duplicate):
    most_seats = AuctionGame.max_seats
    bots = AuctionGame.guest_bots
    has_private_cards = True
    result_is = "what the winner could expect the lot to be worth, less the price, and $0 for the rest"
    unit = "in dollars"
    points_per_unit = 100

    def options(self, first: Room | None) -> dict[str, Any]:
        # The series only shares the cards. It lists no rooms, since the arena keeps them in step.
        return {"lots": 1, "series": first.options["series"] if first else Series.objects.create().pk}

    def results(self, record: Record) -> Sequence[int]:
        return rated_margins(as_recorded(record))

    def amount(self, score: float, *, signed: bool) -> str:
        return dollars(round(score), signed=signed)


duplicates.register("auction", DuplicateLots())
