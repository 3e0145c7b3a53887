"""The part of a view that Books and Tickets share."""

from dataclasses import dataclass, replace

from games.rules.polyzoa.breakers import Breaker, Limits, Stacks
from games.rules.polyzoa.deck import Cards
from games.rules.polyzoa.proof import Proof
from games.rules.polyzoa.table import Phase, Table


@dataclass(frozen=True, slots=True)
class TableView:
    """`seat` is None for a watcher, whose `reserved` and `free` are 0.

    `cards` are those turned, and `history` is the stacks at the start and after each of them.
    `breaker_warning` says that my own positions could void the table on the next card.
    """

    id: str
    seat: int | None
    phase: Phase
    window: int
    cards: Cards
    stacks: Stacks
    history: tuple[Stacks, ...]
    places: tuple[int, ...] | None
    reserved: int
    free: int
    limits: Limits
    breaker_warning: bool
    tripped: tuple[Breaker, ...]
    proof: Proof


def visible_proof(table: Table, seat: int | None) -> Proof:
    """Until the table starts, a seat sees only its own entropy."""
    if table.phase != "waiting":
        return table.proof
    entropy = tuple(sent if owner == seat else "" for owner, sent in enumerate(table.proof.entropy))
    return replace(table.proof, entropy=entropy)
