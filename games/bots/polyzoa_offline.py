"""What playing Books and Tickets without a server shares."""

import random
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.bots.offline import Fault, Played
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.deck import Cards
from games.rules.polyzoa.proof import SECRET_BYTES, make_seed, publish, shuffle
from games.rules.polyzoa.table import STARTING_STACK, Table, new_table
from games.rules.records import Record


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


def played(table: Table, faults: Sequence[Fault], record: Callable[[], Record]) -> Played:
    return Played(
        scores=tuple(stack - STARTING_STACK for stack in table.stacks),
        winners=tuple(seat for seat, place in enumerate(table.places or ()) if place == 1),
        void=table.phase == "void",
        faults=tuple(faults),
        record=record,
    )
