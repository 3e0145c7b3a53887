"""What differs between Books and Tickets, as the course of a table needs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from games.polyzoa.tables import Stored
from games.rooms.models import Room
from games.rules.polyzoa import table as rules
from games.rules.polyzoa.analysis import HouseResult, Trip
from games.rules.polyzoa.deck import Card
from games.rules.polyzoa.view import TableView
from games.rules.records import Record

State = TypeVar("State")


class Variant(ABC, Generic[State]):
    strategies: ClassVar[Mapping[str, Callable[[Any], Sequence[Any]]]]

    @abstractmethod
    def house_bots(self, room: Room) -> Mapping[str, str]:
        """The strategies that join this room's table as it starts, with the name that each plays under."""

    @abstractmethod
    def restore(self, stored: Stored, *, whole: bool = False) -> State:
        """The game as it stands. Only the `whole` of it has the windows before the last."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> TableView: ...

    @abstractmethod
    def act(self, stored: Stored, seat: int, commands: Sequence[Any]) -> None:
        """Check and store a seat's commands."""

    @abstractmethod
    def lock(self, stored: Stored) -> tuple[rules.Table, Record]:
        """The table locked, and the window's clearing record."""

    @abstractmethod
    def settle(self, stored: Stored, card: Card) -> rules.Table: ...

    @abstractmethod
    def house_result(self, whole: State) -> HouseResult: ...

    @abstractmethod
    def trip(self, whole: State) -> Trip: ...

    def post_board(self, stored: Stored, drawn_from: str) -> list[Record]:
        """The questions for the window that is opening, if any. They are `drawn_from` a table's id."""
        return []

    def undo_since_last_card(self, stored: Stored) -> None:
        """The table is being closed: take back whatever dropping its open window would leave behind."""
