"""A lesson: its idea, and then one puzzle to solve at each of its levels. A miss brings another like it."""

from datetime import datetime
from random import Random
from typing import Any

from accounts.models import Player
from games.training import catalogue, lessons
from games.training.models import Attempt, Run
from games.training.modes.base import Mode, new_puzzle
from games.training.parts import Lesson


class LessonMode(Mode):
    name = "lesson"

    @property
    def lesson(self) -> Lesson:
        return catalogue.lessons()[self.key]

    @property
    def title(self) -> str:
        return self.lesson.title

    @property
    def url(self) -> str:
        return self.lesson.get_absolute_url()

    def draw(self, run: Run, last: Attempt | None, rng: Random, now: datetime) -> Attempt:
        return new_puzzle(self.lesson.kind, self.lesson.levels[run.solved], rng)

    def is_complete(self, run: Run) -> bool:
        return run.solved >= len(self.lesson.levels)

    def progress(self, run: Run, now: datetime) -> dict[str, Any]:
        return {"results": [step < run.solved or None for step in range(len(self.lesson.levels))]}

    def cover(self, player: Player | None, run: Run | None, now: datetime) -> dict[str, Any]:
        path = lessons.path_of(player)
        game, curriculum = catalogue.home_of(self.lesson)
        place = path.lessons.index(self.lesson) + 1
        return {"path": path, "place": place, "game": game, "exercises": curriculum.exercises}
