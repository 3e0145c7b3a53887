"""What Books and Tickets share as games: one table, with a window for each turn."""

from random import Random
from typing import Protocol, TypeVar
from uuid import UUID

from games.rules.game import DealtGame, Rules
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.deck import only_wilds_left
from games.rules.polyzoa.proof import SECRET_BYTES, make_seed, publish, shuffle
from games.rules.polyzoa.table import STARTING_STACK, Table, new_table


class AtTable(Protocol):
    @property
    def table(self) -> Table: ...


State = TypeVar("State", bound=AtTable)


def deal_table(seats: int, rng: Random, limits: Limits, sage: int | None = None) -> DealtGame[Table]:
    """A table at which no seat has added to the shuffle."""
    table_id = str(UUID(bytes=rng.randbytes(16), version=4))
    secret, entropy = rng.randbytes(SECRET_BYTES).hex(), [""] * seats
    table = new_table(table_id, publish(table_id, secret, entropy), limits, sage)
    return DealtGame(table, shuffle(make_seed(secret, entropy)), secret)


class TableRules(Rules[State]):
    can_void = True

    def wanted_card(self, state: State) -> int | None:
        return len(state.table.cards) if state.table.phase == "locked" else None

    def takes_moves(self, state: State) -> bool:
        return not only_wilds_left(state.table.cards)

    def is_over(self, state: State) -> bool:
        return state.table.ended

    def scores(self, state: State) -> list[int]:
        return [stack - STARTING_STACK for stack in state.table.stacks]

    def winners(self, state: State) -> list[int]:
        return [seat for seat, place in enumerate(state.table.places or ()) if place == 1]

    def is_void(self, state: State) -> bool:
        return state.table.phase == "void"
