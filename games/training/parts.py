"""What a game gives the trainer: kinds of puzzle, lessons, exercises and players' mistakes.

A game's folder has a module named `training`, which registers a `Curriculum` for the game.
The shortest examples are `games/polyzoa/training/worth.py` for a `PuzzleKind`, and
`games/auction/training/ladder.py` for an `Exercise`. Both are stored as JSON, so a new field needs a default.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import TypeAdapter

from games.coach.grades import Decision
from games.training.answers import Choices, Number

Shape = TypeVar("Shape")


class Stored(Generic[Shape]):
    """Turns a dataclass into JSON for the database, and back."""

    shape: type[Shape]

    def dump(self, value: Shape) -> Any:
        return _adapter(self.shape).dump_python(value, mode="json")

    def load(self, stored: Any) -> Shape:
        value: Shape = _adapter(self.shape).validate_python(stored)
        return value


# An adapter takes a few milliseconds to build.
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True, slots=True)
class Question:
    """All that the player sees before answering. `scene` is the context of the template's `scene` partial."""

    prompt: str
    answer: Choices | Number
    scene: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Verdict:
    """`best` is the best answer, as the form would send it. The three texts are whole sentences.

    `picture` is the context of the template's `picture` partial.
    """

    correct: bool
    best: float
    answer: str
    cost: str
    why: str
    picture: Mapping[str, Any]


class PuzzleKind(Stored[Shape], ABC):
    """One kind of puzzle, which is also one theme on a player's list of strengths.

    `shape` is the dataclass of one puzzle. `template` defines the partials `scene` and `picture`.
    """

    key: ClassVar[str]
    theme: ClassVar[str]
    template: ClassVar[str]
    # The rating that each level starts with, easiest first. Players' results move it from there.
    levels: ClassVar[tuple[int, ...]]
    # Whether hard mode has cards to hide in this kind.
    has_hard_mode: ClassVar[bool] = False
    # The keys of the coach's habits that it helps to cure. A game's review links to it from those.
    habits: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def make(self, rng: Random, level: int) -> Shape:
        """A new puzzle with a clear answer. `level` is an index into `levels`."""

    @abstractmethod
    def ask(self, puzzle: Shape) -> Question: ...

    @abstractmethod
    def judge(self, puzzle: Shape, answer: float) -> Verdict:
        """Every answer that is about as good as the best one is correct."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """One idea, told by `template`, and then one puzzle of `kind` to solve at each of `levels`."""

    key: str
    title: str
    summary: str
    template: str
    kind: PuzzleKind[Any]
    levels: tuple[int, ...]
    # Lessons are listed by this, lowest first.
    position: int

    def get_absolute_url(self) -> str:
        return f"/train/lessons/{self.key}/"


@dataclass(frozen=True, slots=True)
class Variant:
    """One way to start an exercise. `record` says in a few words how the player has done at it."""

    key: str
    title: str
    detail: str
    record: str
    is_locked: bool = False


class Exercise(Stored[Shape], ABC):
    """A short game against the server, played in steps. `shape` is the dataclass of its whole state.

    `template` defines the partials `icon`, `intro`, `progress`, `play` and `result`.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    template: ClassVar[str]

    @abstractmethod
    def variants(self, bests: Mapping[str, int]) -> Sequence[Variant]:
        """`bests` holds the player's best score at each variant that they have finished."""

    @abstractmethod
    def standing(self, bests: Mapping[str, int]) -> str:
        """A few words for the trainer's front page, such as "Next: Sharp"."""

    @abstractmethod
    def start(self, rng: Random, variant: str) -> Shape: ...

    @abstractmethod
    def act(self, state: Shape, form: Mapping[str, str], rng: Random) -> Shape:
        """The state after one step. Raises Refusal for bad input."""

    @abstractmethod
    def screen(self, state: Shape) -> Mapping[str, Any]:
        """The template's context, which holds only what the player may know."""

    @abstractmethod
    def score(self, state: Shape) -> int | None:
        """The final score, or None while there are steps left."""


# A kind, and one puzzle of its shape.
Replayed = tuple[PuzzleKind[Any], Any]


@dataclass(frozen=True, slots=True)
class Curriculum:
    kinds: Sequence[PuzzleKind[Any]]
    lessons: Sequence[Lesson] = ()
    exercises: Sequence[Exercise[Any]] = ()
    # Turns one seat's costly decision into a puzzle, if it can. It gets the game as its Grader restores it.
    replay: Callable[[Any, int, Decision], Replayed | None] | None = None
    stylesheets: Sequence[str] = ()
