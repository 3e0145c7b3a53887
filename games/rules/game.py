"""The one interface through which any game is played.

A turn is a street of the Auction or a window of Polyzoa. Whoever runs a game goes round like this:

    apply each seat's commands -> close_turn -> turn_card, if one is wanted -> open_turn, unless it is over

These are separate steps so that a site can commit the closed turn before it asks its dealer for the card.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from games.rules.records import Record

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class DealtGame(Generic[State]):
    """A game's first state, and what its dealer keeps apart: the deck, and the secret behind its shuffle."""

    state: State
    deck: Sequence[Any] = ()
    secret: str = ""


class Rules(ABC, Generic[State]):
    """Every method is pure: a state is never changed, and a new one is returned.

    `commands` are the dataclasses that `apply` takes. `seats` says how many players there can be.
    """

    commands: tuple[type, ...]
    seats: range
    can_void = False

    @abstractmethod
    def deal(self, players: int, rng: Random) -> DealtGame[State]:
        """A new game. Any seat that the house holds comes after the players'."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> Any:
        """All that this seat may know. None is a watcher."""

    @abstractmethod
    def apply(self, state: State, seat: int, command: Any) -> State:
        """Raises Refusal if the command breaks a rule."""

    @abstractmethod
    def close_turn(self, state: State) -> State:
        """Stop taking commands, and work out what follows from them."""

    @abstractmethod
    def is_over(self, state: State) -> bool: ...

    @abstractmethod
    def scores(self, state: State) -> Sequence[int]:
        """What each seat has gained so far."""

    @abstractmethod
    def record(self, state: State, names: Sequence[str], secret: str) -> Record:
        """The record of a game that is over, given the secret that its dealer kept."""

    def wanted_card(self, state: State) -> int | None:
        """The place in the deck of the card that a closed turn is waiting for, if it waits for one."""
        return None

    def turn_card(self, state: State, card: Any) -> State:
        raise NotImplementedError("A game that wants a card must say what the card does.")

    def open_turn(self, state: State) -> State:
        """Move on from showing a turn's result."""
        return state

    def takes_moves(self, state: State) -> bool:
        """False for a turn in which nobody has anything to decide."""
        return True

    def skills(self, state: State) -> Sequence[float]:
        """The scores, with the luck of the cards taken out."""
        return self.scores(state)

    def winners(self, state: State) -> Sequence[int]:
        scores = self.scores(state)
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def is_void(self, state: State) -> bool:
        return False
