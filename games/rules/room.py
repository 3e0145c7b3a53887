"""What every game's room shows and takes, whatever is played in it."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

TableView = TypeVar("TableView")

MIN_CLOCK_SECONDS = 10
MAX_CLOCK_SECONDS = 120
# The most that a private room's host can set. A room with no set number has no limit.
MAX_ROUNDS = 100


@dataclass(frozen=True, slots=True)
class Ready:
    """Tell the table that I have finished with this phase ("Lock in", "Deal"), or take that back."""

    ready: bool = True
    type: Literal["ready"] = "ready"


@dataclass(frozen=True, slots=True)
class DismissHints:
    """End a first game's hints, and let its clock run."""

    type: Literal["dismiss_hints"] = "dismiss_hints"


@dataclass(frozen=True, slots=True)
class Here:
    """I am at the table: end my being away, for everyone to see. A page sends this when it is touched."""

    type: Literal["here"] = "here"


@dataclass(frozen=True, slots=True)
class RatingView:
    """`change` is what the lot being revealed did to the rating. It arrives a moment into the reveal."""

    points: int
    provisional: bool
    change: int | None = None


@dataclass(frozen=True, slots=True)
class PlayerView:
    """A person is `gone` once they have had no page open on the room for 15 s. An agent is never gone.

    A seat is `away` while it is gone, or once it has let a street or window pass untouched. A sealed action
    makes the table wait for the seat again at once, but `away` shows that only when the phase closes, since
    it would betray the action.
    """

    id: int
    name: str
    kind: str
    is_me: bool
    is_host: bool
    seated: bool
    dealt_in: bool
    ready: bool
    away: bool
    # Only in rooms whose games are rated.
    rating: RatingView | None = None
    gone: bool = False


@dataclass(frozen=True, slots=True)
class Total:
    """A player's running total in a room that deals round after round."""

    player: PlayerView
    place: int
    total: int
    rounds: int
    wins: int


@dataclass(frozen=True, slots=True)
class RoomView(Generic[TableView]):
    """All that one viewer may know of a room.

    `seated` lists who is in the room now. `players` lists who is in the game on the `table`, by its seat
    numbers. `remaining_ms` is the public countdown, or None when no clock is running.
    """

    code: str
    game: str
    kind: str
    audience: str
    pace: str
    capacity: int
    clock_seconds: int
    stage: str
    phase: int
    version: int
    elapsed_ms: int
    remaining_ms: int | None
    paused: bool
    hinted: bool
    group_url: str
    me: PlayerView | None
    seated: tuple[PlayerView, ...]
    players: tuple[PlayerView, ...]
    table: TableView | None
    round: int
    totals: tuple[Total, ...]
    notices: tuple[str, ...]
    # Names a special sort of room, such as "group". Empty for a plain room of its kind.
    mode: str = ""
    # The round after which the room ends, if it has a set number.
    last_round: int | None = None

    @property
    def can_act(self) -> bool:
        return self.me is not None and self.me.seated and self.me.dealt_in

    @property
    def awaited(self) -> list[PlayerView]:
        """Who the table is waiting for, at the when-ready pace."""
        return [
            player
            for player in self.players
            if player.seated and player.dealt_in and not (player.ready or player.away or player.kind == "bot")
        ]
