"""What a game provides for its replay and its coach. Each game registers a `Replay` in its `replay.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from accounts.models import Player
from games.coach.grades import Assessment
from games.rooms.concerns import Concern
from games.rooms.web.labels import labelled
from games.rules.records import Record

COACH = "coach"
EVERYTHING = "all"


@dataclass(frozen=True, slots=True)
class Step:
    """`card` is the HTML of the card that this step turned, in a game that steps card by card."""

    key: str
    label: str
    card: str | None = None


@dataclass(frozen=True, slots=True)
class Voice:
    """How the coach refers to a seat. The coach speaks in the past tense, where all persons agree."""

    name: str
    whose: str
    they: str
    their: str


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """`seat` is None when everything is shown. `own_seat` is where the visitor themselves sat.

    `assessment` gives a seat's stored grades, so that a coach's words agree with the grades beside them.
    """

    players: list[Player]
    seat: int | None
    own_seat: int | None
    assessment: Callable[[int], Assessment | None]
    # The seats whose grades and coaching the visitor may see.
    open_reviews: list[int]

    @property
    def coached_seat(self) -> int | None:
        """The seat that a step may judge. None when everything is shown, or that seat's review is private."""
        return self.seat if self.seat in self.open_reviews else None

    @property
    def names(self) -> list[str]:
        return [labelled(player) for player in self.players]

    def voice(self, seat: int) -> Voice:
        if seat == self.own_seat:
            return Voice("You", "Your", "you", "your")
        player = self.players[seat]
        pronouns = ("they", "their") if player.kind == Player.Kind.PERSON else ("it", "its")
        return Voice(labelled(player), f"{player.name}’s", *pronouns)


class Replay(ABC):
    """One game's part of the replay page.

    `scene` and `coach` return a template's context, and name that template under the key "scene".
    A step's grades are drawn below it, unless the context sets "places_its_grades".
    """

    stylesheets: tuple[str, ...] = ()

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint

    @abstractmethod
    def steps(self) -> list[Step]:
        """The game's steps, in order."""

    @abstractmethod
    def scene(self, index: int) -> dict[str, Any]:
        """The step at this index."""


class CoachedReplay(Replay):
    """A replay that ends with a coach, who tells each seat's skill from its luck."""

    @abstractmethod
    def coach(self, seat: int) -> dict[str, Any]: ...

    @abstractmethod
    def split(self, seat: int) -> tuple[int, int]:
        """A seat's skill and luck, which add up to its result."""

    def parts(self, seat: int) -> list[tuple[str, int]]:
        """The labelled amounts that add up to a seat's result."""
        return list(zip(("Skill", "Luck"), self.split(seat), strict=True))

    @abstractmethod
    def say(self, amount: float) -> str:
        """A gain or a loss in the game's own money."""


replays = Concern[Callable[[Viewpoint, Record], Replay]]("replay")


def link(seat: int | None, step: str) -> str:
    return f"?seat={EVERYTHING if seat is None else seat}&step={step}"
