"""The lessons, and how far players have got with them. Courses use this to set and mark homework."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from games.training import catalogue
from games.training.models import Run
from games.training.parts import Lesson


@dataclass(frozen=True, slots=True)
class Progress:
    """A player's first time through a lesson. `completed_at` is None while they are part of the way."""

    completed_at: datetime | None
    answered: int
    solved: int

    @property
    def accuracy(self) -> float | None:
        """The percentage of their answers that were right."""
        return 100 * self.solved / self.answered if self.answered else None


@dataclass(frozen=True, slots=True)
class Path:
    lessons: list[Lesson]
    done: list[Lesson]

    @property
    def next(self) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson not in self.done), None)


def all_lessons() -> list[Lesson]:
    """In the order of a newcomer's path. Each has a `key`, `title`, `summary` and `get_absolute_url()`."""
    return list(catalogue.lessons().values())


def progress(player_ids: Iterable[int]) -> dict[tuple[int, str], Progress]:
    """By player's id and lesson's key, in one query. A lesson that was never started has no entry.

    A lesson can't be restarted until it is complete, and later tries are left out. So nobody can improve
    their accuracy by giving up or by playing it again.
    """
    runs = Run.objects.filter(player__in=player_ids, mode="lesson").order_by("started_at")
    found: dict[tuple[int, str], Progress] = {}
    for run in runs:
        first = found.get((run.player_id, run.key))
        # A login can bring in a completed try beside one that the account had left unfinished.
        if first is None or (first.completed_at is None and run.finished_at):
            found[run.player_id, run.key] = Progress(run.finished_at, run.answered, run.solved)
    return found


def path_of(player: Player | None) -> Path:
    mine = progress([player.pk] if player else [])
    completed = {key for (_, key), each in mine.items() if each.completed_at}
    return Path(all_lessons(), [lesson for lesson in all_lessons() if lesson.key in completed])
