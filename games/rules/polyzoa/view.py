"""The part of a view that Books and Tickets share."""

from dataclasses import dataclass, replace
from typing import Any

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


def table_fields(
    table: Table, seat: int | None, stacks: Stacks, reserved: int, *, breaker_warning: bool
) -> dict[str, Any]:
    """The fields of `TableView`, for either game's view to add its own to."""
    return {
        "id": table.id,
        "seat": seat,
        "phase": table.phase,
        "window": table.window,
        "cards": table.cards,
        "stacks": stacks,
        "history": table.history,
        "places": table.places,
        "reserved": reserved,
        "free": 0 if seat is None else stacks[seat] - reserved,
        "limits": table.limits,
        "breaker_warning": breaker_warning,
        "tripped": table.tripped,
        "proof": visible_proof(table, seat),
    }


def visible_proof(table: Table, seat: int | None) -> Proof:
    """Until the table starts, a seat sees only its own entropy."""
    if table.phase != "waiting":
        return table.proof
    entropy = tuple(sent if owner == seat else "" for owner, sent in enumerate(table.proof.entropy))
    return replace(table.proof, entropy=entropy)
