"""What a game provides to have its decisions graded. Each game registers a `Grader` in its `grading.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from games.coach.grades import Assessment, Habit
from games.rooms.concerns import Concern
from games.rules.records import Record


@dataclass(frozen=True, slots=True)
class Grader:
    # Raise it whenever a change would give a stored game different grades.
    version: int
    # Turns a record into the finished game that `grade(game, seat)` takes.
    restore: Callable[[Record], Any]
    grade: Callable[[Any, int], Assessment]
    habits: Mapping[str, Habit]
    # An amount in the game's own money, such as "$4.50" or "25 tokens".
    say: Callable[[int], str]
    # What one game is called, such as "lot".
    noun: str
    # Tells players what the grades are measured against.
    method: str


graders = Concern[Grader]("grading")
