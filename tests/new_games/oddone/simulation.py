"""The rules' interface is all that `simulate` and `league` need."""

from dataclasses import dataclass, replace
from uuid import UUID

from games.offline.game import OfflineGame
from games.rules.game import DealtGame, Rules
from games.study.management.simulations import simulations
from tests.new_games.oddone import rules


@dataclass(frozen=True)
class Picks:
    id: str
    picks: list[int]
    is_closed: bool = False


class OddOneRules(Rules[Picks]):
    commands = (rules.Pick,)
    seats = range(1, 5)

    def deal(self, players, rng):
        return DealtGame(Picks(str(UUID(bytes=rng.randbytes(16), version=4)), [0] * players))

    def view(self, state, seat):
        return rules.OddOneView(tuple(state.picks))

    def apply(self, state, seat, command):
        return replace(state, picks=rules.pick(state.picks, seat, command.number))

    def close_turn(self, state):
        return replace(state, is_closed=True)

    def is_over(self, state):
        return state.is_closed

    def scores(self, state):
        return rules.scores(state.picks)

    def record(self, state, names, secret):
        return rules.record(state.id, state.picks) | {"seats": list(names)}


simulations.register("oddone", OfflineGame(OddOneRules()))
