"""What playing Books and Tickets without a server shares."""

import random
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from games.bots.offline import Fault, Played, take_turn
from games.rules.books.play import Books
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.deck import Card, Cards, only_wilds_left
from games.rules.polyzoa.proof import SECRET_BYTES, make_seed, publish, shuffle
from games.rules.polyzoa.table import STARTING_STACK, Table, new_table, with_secret
from games.rules.records import Record
from games.rules.tickets.play import Tickets

State = TypeVar("State", Books, Tickets)


@dataclass(frozen=True)
class Rules(Generic[State]):
    """One game's moves."""

    commands: tuple[type, ...]
    start: Callable[[Table], State]
    view: Callable[[State, int], object]
    apply: Callable[[State, int, Any], State]
    lock: Callable[[State], State]
    turn: Callable[[State, Card], State]
    end_review: Callable[[State], State]
    record: Callable[[State, Sequence[str]], Record]


@dataclass(frozen=True, slots=True)
class Deal:
    table: Table
    secret: str
    deck: Cards


def deal(rng: random.Random, seats: int, limits: Limits, sage: int | None = None) -> Deal:
    table_id = str(uuid.UUID(bytes=rng.randbytes(16), version=4))
    secret = rng.randbytes(SECRET_BYTES).hex()
    entropy = [""] * seats
    table = new_table(table_id, publish(table_id, secret, entropy), limits, sage)
    return Deal(table, secret, shuffle(make_seed(secret, entropy)))


def play_table(
    rules: Rules[State], dealt: Deal, strategies: Sequence[Callable[[Any], object]], names: Sequence[str]
) -> Played:
    state = rules.start(dealt.table)
    faults: list[Fault] = []
    while not state.table.ended:
        if not only_wilds_left(state.table.cards):
            for seat, strategy in enumerate(strategies):
                seen = rules.view(state, seat)
                state = take_turn(
                    state, seat, strategy, seen, allowed=rules.commands, apply=rules.apply, faults=faults
                )
        state = rules.turn(rules.lock(state), dealt.deck[len(state.table.cards)])
        if not state.table.ended:
            state = rules.end_review(state)
    table = with_secret(state.table, dealt.secret)
    return Played(
        scores=tuple(stack - STARTING_STACK for stack in table.stacks),
        winners=tuple(seat for seat, place in enumerate(table.places or ()) if place == 1),
        void=table.phase == "void",
        faults=tuple(faults),
        record=lambda: rules.record(replace(state, table=table), names),
    )
