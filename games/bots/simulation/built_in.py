"""The three games, for use without Django's registry."""

from functools import cache

from games.bots import auction, auction_offline, books, books_offline, tickets, tickets_offline
from games.bots.samples import sample_quotes
from games.bots.simulation.game import Game
from games.rules.auction import bidding
from games.rules.books import play as books_rules
from games.rules.tickets import play as tickets_rules


@cache
def built_in_games() -> dict[str, Game]:
    return {
        "auction": Game(
            play=auction_offline.player(sample_quotes()),
            bots=auction.STRATEGIES,
            usual=("novice", "steady", "sharp"),
            stand_in="steady",
            commands=(bidding.PlaceBid,),
            seats=range(bidding.MIN_SEATS, bidding.MAX_SEATS + 1),
            noun="lot",
            unit="dollars",
            per_unit=100,
        ),
        "books": Game(
            play=books_offline.play,
            bots=books.STRATEGIES,
            usual=("taker", "taker", "chaser", "maker"),
            stand_in="taker",
            commands=books_offline.RULES.commands,
            seats=range(books_rules.MIN_SEATS, books_rules.MAX_SEATS + 1),
            noun="table",
            unit="tokens",
            can_void=True,
        ),
        "tickets": Game(
            play=tickets_offline.play,
            bots=tickets.STRATEGIES,
            usual=("random",),
            stand_in="sage",
            commands=tickets_offline.RULES.commands,
            seats=range(tickets_rules.MIN_PLAYERS, tickets_rules.MAX_PLAYERS + 1),
            noun="table",
            unit="tokens",
            can_void=True,
            house=(tickets_rules.SAGE_NAME,),
        ),
    }
