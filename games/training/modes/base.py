from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any, ClassVar

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Player
from games.training import catalogue, elo
from games.training.models import Attempt, Run
from games.training.parts import PuzzleKind


@dataclass(frozen=True)
class Mode(ABC):
    """Its template is `training/<name>.html`, with the partials `cover` and `progress`.

    The cover is what the page shows before and after a run. The progress is shown above each puzzle.
    """

    key: str = ""
    hard: bool = False

    name: ClassVar[str]
    is_rated: ClassVar[bool] = False
    # Whether the verdict is shown after each answer. If not, the next puzzle comes at once.
    explains: ClassVar[bool] = True
    can_repeat: ClassVar[bool] = True

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def url(self) -> str:
        return reverse(f"training:{self.name}")

    def runs(self, player: Player | None) -> QuerySet[Run]:
        return Run.objects.filter(player=player, mode=self.name, key=self.key, hard=self.hard)

    def deadline(self, now: datetime) -> datetime | None:
        """When a run that starts now must end."""
        return None

    @abstractmethod
    def draw(self, run: Run, last: Attempt | None, rng: Random, now: datetime) -> Attempt | None:
        """The next puzzle, unsaved, or None if there are no more."""

    def is_complete(self, run: Run) -> bool:
        return False

    def after_answer(self, attempt: Attempt, now: datetime) -> None:  # noqa: B027
        """Runs once for each attempt, in the transaction that stores its answer."""

    def progress(self, run: Run, now: datetime) -> dict[str, Any]:
        return {}

    def cover(self, player: Player | None, run: Run | None, now: datetime) -> dict[str, Any]:
        """`run` is the player's last one, which is over."""
        return {}


def new_puzzle(kind: PuzzleKind[Any], level: int, rng: Random) -> Attempt:
    return Attempt(kind=kind.key, level=level, puzzle=kind.dump(kind.make(rng, level)))


def puzzle_near(rating: float, avoid: set[str], rng: Random) -> Attempt:
    """Goes by the levels' starting ratings, which never move, so that scores stay comparable over time."""
    kinds = catalogue.kinds()
    fresh = [kind for key, kind in kinds.items() if key not in avoid] or kinds.values()
    distances = {(kind, level): each - rating for kind in fresh for level, each in enumerate(kind.levels)}
    return new_puzzle(*elo.choose(distances, rng), rng)
