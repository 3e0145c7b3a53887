"""What differs between Books and Tickets, beyond their rules, as the course of a table needs it."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import TypeVar

from games.rooms.game import Game
from games.rooms.models import Room
from games.rules.books.play import Books
from games.rules.polyzoa.analysis import HouseResult, Trip
from games.rules.polyzoa.table import Table
from games.rules.records import Record
from games.rules.tickets.play import Tickets

State = TypeVar("State", Books, Tickets)

SAGE = "sage"
SPARRING_BOTS = {"taker": "Taker", "maker": "Maker", "chaser": "Chaser"}
# In a room's `options`: the id of another table, whose deck and boards this one is dealt too.
SAME_DEAL_AS = "same_deal_as"


class Variant(Game[State]):
    """A state holds only the latest locked window. The earlier ones are in the table's `Clearing` rows."""

    @abstractmethod
    def house_bots(self, room: Room) -> Mapping[str, str]:
        """The strategies that join this room's table as it starts, with the name that each plays under."""

    @abstractmethod
    def before_play(self, table: Table) -> State:
        """A table at which nothing has been posted or traded."""

    @abstractmethod
    def lock(self, state: State) -> tuple[State, Record]:
        """The table locked, and the window's clearing record."""

    @abstractmethod
    def as_recorded(self, record: Record) -> State:
        """An ended table, with all of its windows."""

    @abstractmethod
    def house_result(self, whole: State, /) -> HouseResult: ...

    @abstractmethod
    def trip(self, whole: State, /) -> Trip: ...

    def with_board(self, opened: State, before: State, drawn_from: str) -> State:
        """Post the questions of the window that is opening, if any. They are `drawn_from` a table's id."""
        return opened
