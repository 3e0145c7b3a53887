"""What differs between a game of rounds, such as the Auction, and a game played at one fixed table."""

from abc import ABC, abstractmethod
from typing import ClassVar

from games.rooms.game import game_named
from games.rooms.models import Audience, Room, Stage

# Time for others to join, and for someone who was practising while they waited to come back.
GATHERING_SECONDS = 10


class Format(ABC):
    # The stages in which someone new may sit down.
    open_stages: ClassVar[tuple[str, ...]]
    # Whether someone who leaves stays in the game, and so can come back to it.
    keeps_leavers_place: ClassVar[bool]
    # Whether a player may hold only one public seat at a time.
    has_exclusive_seats: ClassVar[bool]
    # Whether a room's `options` can say how many lots it deals, and which.
    deals_lots: ClassVar[bool]
    # The host's button for stopping early, and the question that it asks first.
    close_label: ClassVar[str]
    close_question: ClassVar[str]

    @abstractmethod
    def gathering_seconds(self, room: Room, players: int) -> int:
        """How long a public room that has enough players waits before it starts."""


class Rounds(Format):
    """The room deals round after round, and players come and go between them."""

    open_stages = (Stage.WAITING, Stage.OPEN, Stage.LOCKED, Stage.REVIEW)
    keeps_leavers_place = False
    has_exclusive_seats = True
    deals_lots = True
    close_label = "End the game"
    close_question = "End the game for everyone, and show the final standings? A lot in play won't count."

    def gathering_seconds(self, room: Room, players: int) -> int:
        return GATHERING_SECONDS if room.audience == Audience.PEOPLE else 0


class FixedTable(Format):
    """The room plays one game, whose seats are fixed when it starts."""

    open_stages = (Stage.WAITING,)
    keeps_leavers_place = True
    has_exclusive_seats = False
    deals_lots = False
    close_label = "Close the table"
    close_question = "Close this table for everyone? Nobody will be placed."

    def gathering_seconds(self, room: Room, players: int) -> int:
        return 0 if players == room.capacity else GATHERING_SECONDS


def format_of(game_key: str) -> Format:
    return Rounds() if game_named(game_key).has_rounds else FixedTable()
