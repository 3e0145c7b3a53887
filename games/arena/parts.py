"""What a competition needs from a game. Each game registers a `Duplicate` in its `competing.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from games.rooms.concerns import Concern
from games.rooms.models import Room
from games.rules.records import Record


class Duplicate(ABC):
    """One deal at several tables. The game must call `Mode.hold` before it shows a table anything new."""

    # The most players that the arena seats at one table.
    most_seats: int
    # The bots that fill tables and serve as marks, as {strategy: name}.
    bots: Mapping[str, str]
    # Whether a seat holds cards that the rest of its table can't see.
    has_private_cards: bool
    # Completes "A result is …" on the competition's page.
    result_is: str
    # Completes "The lead is … a deal".
    unit: str
    # How many points of `results` make one of that unit: 100 if they are cents and the unit is dollars.
    points_per_unit: int = 1

    @abstractmethod
    def options(self, first: Room | None) -> dict[str, Any]:
        """The `options` of a room that plays one deal: that of the `first` table, or else a new one."""

    @abstractmethod
    def results(self, record: Record) -> Sequence[int]:
        """Each seat's result, with as much luck taken out as the game can."""

    @abstractmethod
    def amount(self, score: float, *, signed: bool) -> str:
        """A score, in the game's unit, as people read it."""


duplicates = Concern[Duplicate]("competing")


def duplicate_of(game_key: str) -> Duplicate:
    part = duplicates.get(game_key)
    assert part, "A competition is made only for a game that has this part."
    return part
