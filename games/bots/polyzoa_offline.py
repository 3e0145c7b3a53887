"""What playing Books and Tickets without a server shares."""

import random
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Generic, Protocol, TypeVar

from games.bots.offline import Fault, Played, take_turn
from games.rules.books.play import Books
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.deck import Card, Cards, only_wilds_left
from games.rules.polyzoa.proof import SECRET_BYTES, make_seed, publish, shuffle
from games.rules.polyzoa.table import STARTING_STACK, Table, new_table, with_secret
from games.rules.records import Record
from games.rules.tickets.play import Tickets

State = TypeVar("State", Books, Tickets)


class Moves(Protocol[State]):
    """A game's `play` module."""

    def start(self, table: Table, /) -> State: ...
    def apply(self, state: State, seat: int, command: Any, /) -> State: ...
    def lock(self, state: State, /) -> State: ...
    def turn(self, state: State, card: Card, /) -> State: ...
    def end_review(self, state: State, /) -> State: ...


@dataclass(frozen=True)
class Rules(Generic[State]):
    moves: Moves[State]
    commands: tuple[type, ...]
    view: Callable[[State, int], object]
    record: Callable[[State, Sequence[str]], Record]
    skill: Callable[[State, int], Fraction] | None = None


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


def turn_next_card(moves: Moves[State], state: State, deck: Cards) -> State:
    """Lock the window, turn a card, and open the next window if there is one."""
    state = moves.turn(moves.lock(state), deck[len(state.table.cards)])
    return state if state.table.ended else moves.end_review(state)


def play_table(
    rules: Rules[State], dealt: Deal, strategies: Sequence[Callable[[Any], object]], names: Sequence[str]
) -> Played:
    moves = rules.moves
    state = moves.start(dealt.table)
    faults: list[Fault] = []
    while not state.table.ended:
        if not only_wilds_left(state.table.cards):
            for seat, strategy in enumerate(strategies):
                seen = rules.view(state, seat)
                state = take_turn(
                    state, seat, strategy, seen, allowed=rules.commands, apply=moves.apply, faults=faults
                )
        state = turn_next_card(moves, state, dealt.deck)
    table, skill = with_secret(state.table, dealt.secret), rules.skill
    return Played(
        scores=tuple(stack - STARTING_STACK for stack in table.stacks),
        winners=tuple(seat for seat, place in enumerate(table.places or ()) if place == 1),
        void=table.phase == "void",
        faults=tuple(faults),
        record=lambda: rules.record(replace(state, table=table), names),
        skills=(lambda: [float(skill(state, seat)) for seat in range(table.seats)]) if skill else None,
    )
