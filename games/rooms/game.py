"""The one interface through which a game plugs into rooms."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Generic, TypeVar

from games.rooms.models import Room, Seat
from games.rules.refusal import Refusal
from games.rules.room import RatingView, RoomView

State = TypeVar("State")


@dataclass(frozen=True, slots=True)
class Loaded(Generic[State]):
    """A game's whole state, secrets included, and its players' ids by the table's seat numbers."""

    state: State
    lineup: Sequence[int]
    round: int = 1
    # Sentences for everyone in the room.
    notices: tuple[str, ...] = ()


class Game(ABC, Generic[State]):
    """Methods that take `now` run under the room's lock, and may change the room or raise a Refusal.

    The screens are the templates `<key>/room.html`, which holds what a push must not touch, and
    `<key>/live.jinja`, which is pushed.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str]
    position: ClassVar[int]
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    clock_seconds: ClassVar[int]
    # The dataclasses that `act` takes, each with a literal `type` field.
    commands: ClassVar[tuple[type, ...]]
    always_when_ready: ClassVar[bool] = False
    # Deals round after round, with players coming and going between them, rather than one fixed table.
    has_rounds: ClassVar[bool] = False
    # Its public rooms move their players' ratings. See `ratings`.
    is_rated: ClassVar[bool] = False
    # Strategies that a private room's host may seat, with the name that each plays under.
    guest_bots: ClassVar[Mapping[str, str]] = {}
    # The strongest of those, as (strategy, name), if the lobby should offer practice against it alone.
    champion: ClassVar[tuple[str, str] | None] = None

    @abstractmethod
    def set_up(self, room: Room, now: datetime) -> None:
        """The room has just been made, and nobody is seated yet."""

    @abstractmethod
    def seats_changed(self, room: Room, now: datetime) -> None:
        """Someone has sat down or left."""

    @abstractmethod
    def start(self, room: Room, now: datetime) -> None:
        """Someone entitled to start this waiting room has asked to."""

    @abstractmethod
    def act(self, room: Room, seat: Seat, command: Any, now: datetime) -> None:
        """Check and store a command that arrived in time, in any stage but the locked and ended ones.

        Only the seat itself hears of it, unless this calls `room.mark_changed()`.
        """

    @abstractmethod
    def step(self, room: Room, now: datetime) -> None:
        """The room is due: take one step, and set its next stage. Each step commits by itself."""

    @abstractmethod
    def close(self, room: Room, now: datetime) -> None:
        """The room is being closed before its time: wind up whatever is in play."""

    @abstractmethod
    def load(self, room: Room) -> Loaded[State] | None:
        """The game on the table, if there is one."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> Any:
        """The rules' own view, for a seat or a watcher. Pure."""

    def watched(self, code: str, player_id: int) -> None:
        """Someone without a seat is opening a private room's page. No lock is held."""

    def ratings(self, room: Room, player_ids: Collection[int]) -> Mapping[int, RatingView]:
        """A rating for each of these players, by id. Empty if this room's games are not rated."""
        return {}

    def screen(self, view: RoomView[Any]) -> dict[str, Any]:
        """More context for the live template, worked out from the view alone."""
        return {}


_games: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    _games[game.key] = game


def all_games() -> list[Game[Any]]:
    return sorted(_games.values(), key=lambda game: game.position)


def game_named(key: str) -> Game[Any]:
    if key not in _games:
        raise Refusal("unknown_game", f"There is no such game. Choose from: {', '.join(_games)}.")
    return _games[key]
