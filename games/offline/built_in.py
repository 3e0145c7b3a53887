"""The three games, for use without Django's registry."""

from collections.abc import Sequence
from functools import cache

from games.bots import auction, books, tickets
from games.bots.margin import rated_margins
from games.bots.samples import sample_quotes
from games.offline.game import OfflineGame
from games.rules.auction.bidding import Auction
from games.rules.auction.game import AuctionRules, Catalogue
from games.rules.books.game import BooksRules
from games.rules.tickets.game import TicketsRules
from games.rules.tickets.play import SAGE_NAME


class RatedAuctionRules(AuctionRules):
    """Takes luck out as ratings do. That rests on the bots' model of a lot, which the rules don't know."""

    def skills(self, state: Auction) -> Sequence[float]:
        return rated_margins(state) if self.is_over(state) else self.scores(state)


@cache
def _sample_markets() -> Catalogue:
    return sample_quotes()


AUCTION = OfflineGame(
    RatedAuctionRules(_sample_markets),
    bots=auction.STRATEGIES,
    usual=("novice", "steady", "sharp"),
    stand_in="steady",
    noun="lot",
    unit="dollars",
    per_unit=100,
)
BOOKS = OfflineGame(
    BooksRules(),
    bots=books.STRATEGIES,
    usual=("taker", "taker", "chaser", "maker"),
    stand_in="taker",
    noun="table",
    unit="tokens",
)
TICKETS = OfflineGame(
    TicketsRules(),
    bots=tickets.STRATEGIES,
    usual=("random",),
    stand_in="sage",
    house={SAGE_NAME: tickets.sage},
    noun="table",
    unit="tokens",
)


def built_in_games() -> dict[str, OfflineGame]:
    return {"auction": AUCTION, "books": BOOKS, "tickets": TICKETS}
