"""Everything that the games have given the trainer."""

from typing import Any

from games.rooms.concerns import Concern
from games.rooms.game import Game
from games.training.parts import Curriculum, Exercise, Lesson, PuzzleKind

curricula = Concern[Curriculum]("training")


def kinds() -> dict[str, PuzzleKind[Any]]:
    return {kind.key: kind for _, curriculum in curricula.all() for kind in curriculum.kinds}


def lessons() -> dict[str, Lesson]:
    """In the order of a newcomer's path."""
    found = [lesson for _, curriculum in curricula.all() for lesson in curriculum.lessons]
    return {lesson.key: lesson for lesson in sorted(found, key=lambda lesson: lesson.position)}


def exercises() -> dict[str, Exercise[Any]]:
    return {each.key: each for _, curriculum in curricula.all() for each in curriculum.exercises}


def stylesheets() -> list[str]:
    return list(dict.fromkeys(sheet for _, curriculum in curricula.all() for sheet in curriculum.stylesheets))


def home_of(part: Lesson | Exercise[Any]) -> tuple[Game[Any], Curriculum]:
    """The game that a lesson or an exercise belongs to, and the rest of that game's curriculum."""
    return next((game, each) for game, each in curricula.all() if part in (*each.lessons, *each.exercises))
