"""Asks a game what each seat did in a finished lot. The game answers in its `rating.py`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from games.archive.models import FinishedGame
from games.rooms.concerns import Concern
from games.rules.collusion import Conduct
from games.rules.money import Cents
from games.rules.records import Record
from leaderboards.models import PUBLIC_POOLS


class Measure(NamedTuple):
    """Both are in order of seat."""

    margins: Sequence[Cents]
    conduct: Sequence[Conduct]


class Measured(NamedTuple):
    game: FinishedGame
    measure: Measure


measurers = Concern[Callable[[Record], Measure]]("rating")


def measure(games: Iterable[FinishedGame]) -> list[Measured]:
    """Those of these games that can move a rating."""
    return [
        Measured(game, measurer(game.record))
        for game in games
        if game.pool in PUBLIC_POOLS and (measurer := measurers.get(game.game))
    ]
