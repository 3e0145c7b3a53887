"""The games that have environments."""

from dataclasses import dataclass

from games.envs import auction, books, tickets
from games.envs.encoding import Encoding
from games.offline.built_in import AUCTION, BOOKS, TICKETS
from games.offline.game import OfflineGame


@dataclass(frozen=True)
class Learnable:
    """A gain of `per_reward` cents or tokens is a reward of 1."""

    game: OfflineGame
    encoding: Encoding
    per_reward: int


GAMES = {
    "auction": Learnable(AUCTION, auction.ENCODING, 100_00),
    "books": Learnable(BOOKS, books.ENCODING, 1000),
    "tickets": Learnable(TICKETS, tickets.ENCODING, 1000),
}


def learnable(game: str) -> Learnable:
    if game not in GAMES:
        raise ValueError(f"There is no game called {game!r}. Choose from {', '.join(GAMES)}.")
    return GAMES[game]
