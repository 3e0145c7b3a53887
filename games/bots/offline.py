"""What playing any of the games without a server needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from games.bots.commands import well_formed
from games.rules.records import Record
from games.rules.refusal import Refusal

State = TypeVar("State")
View = TypeVar("View")


@dataclass(frozen=True, slots=True)
class Fault:
    """A turn that a seat lost, because its strategy raised or broke a rule."""

    seat: int
    message: str


@dataclass(frozen=True, slots=True)
class Played:
    """One finished game. `scores` is each seat's gain, and `record` builds the record on demand.

    `skills` works out each seat's gain with the luck of the cards taken out, in a game that can.
    """

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    void: bool
    faults: tuple[Fault, ...]
    record: Callable[[], Record]
    skills: Callable[[], Sequence[float]] | None = None


def take_turn(
    state: State,
    seat: int,
    strategy: Callable[[View], object],
    view: View,
    *,
    allowed: tuple[type, ...],
    apply: Callable[[State, int, Any], State],
    faults: list[Fault],
) -> State:
    """The state after a strategy's commands, each one of the `allowed` dataclasses.

    If the strategy raises, or `apply` refuses any command, none counts and `faults` gains an entry.
    """
    try:
        commands = strategy(view)
    except (Exception, SystemExit) as error:
        faults.append(Fault(seat, f"raised {type(error).__name__}: {error}"))
        return state
    try:
        after = state
        for command in well_formed(commands, allowed):
            after = apply(after, seat, command)
    except Refusal as refusal:
        faults.append(Fault(seat, f"was refused ({refusal.code}): {refusal.message}"))
        return state
    return after
