"""Strategies that play the same deals at several tables. A league and a simulation are both contests."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.offline.game import OfflineGame, Strategy
from games.offline.match import Match
from games.offline.schedule import Seating

PlayedTable = tuple[Seating, Match[Any]]


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    strategy: Strategy


@dataclass(frozen=True)
class Contest:
    game: OfflineGame
    entrants: Sequence[Entrant]
    seed: int

    def play_deal(
        self, deal: int, seatings: Sequence[Seating], map_tables: Callable[..., Iterable[PlayedTable]] = map
    ) -> list[PlayedTable]:
        """Play one deal at each of these tables, in order. An executor's `map` can play them at once.

        If there is only one table and no house, nobody else holds the same seat, so stand-ins play the deal
        at a second table for comparison.
        """
        seats = len(seatings[0])
        if len(seatings) == 1 and not self.game.house:
            seatings = [*seatings, (len(self.entrants),) * seats]
        dealt = self.game.rules.deal(seats, Random(f"{self.seed}:{deal}"))

        def play(seating: Seating) -> PlayedTable:
            return seating, Match(self.game, dealt).play_out([each.strategy for each in self.seated(seating)])

        return list(map_tables(play, seatings))

    def seated(self, seating: Seating) -> list[Entrant]:
        stand_in = Entrant(self.game.stand_in, self.game.bots[self.game.stand_in])
        return [self.entrants[player] if player < len(self.entrants) else stand_in for player in seating]
