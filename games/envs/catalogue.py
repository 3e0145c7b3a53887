"""The games that have environments."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from games.bots import books_offline, tickets_offline
from games.bots.tickets import sage
from games.envs import auction, books, tickets
from games.envs.encoding import Encoding
from games.envs.match import AuctionMatch, Match, TableMatch
from games.rules.polyzoa.breakers import BOOKS_LIMITS, TICKETS_LIMITS


@dataclass(frozen=True)
class Learnable:
    """`deal` takes the number of players. A gain of `per_reward` cents or tokens is a reward of 1."""

    deal: Callable[[int, Random], Match]
    encoding: Encoding
    per_reward: int


GAMES = {
    "auction": Learnable(AuctionMatch, auction.ENCODING, 100_00),
    "books": Learnable(partial(TableMatch, books_offline.RULES, BOOKS_LIMITS, None), books.ENCODING, 1000),
    "tickets": Learnable(
        partial(TableMatch, tickets_offline.RULES, TICKETS_LIMITS, sage), tickets.ENCODING, 1000
    ),
}


def learnable(game: str) -> Learnable:
    if game not in GAMES:
        raise ValueError(f"There is no game called {game!r}. Choose from {', '.join(GAMES)}.")
    return GAMES[game]
