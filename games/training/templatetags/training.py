from typing import Any

from django import template

from games.training import catalogue
from games.training.modes.puzzles import Puzzles

register = template.Library()


@register.inclusion_tag("training/lesson_link.html")
def lesson_link(habit: str) -> dict[str, Any]:
    """A link to the lesson that cures one of the coach's habits, or else to puzzles that do."""
    kind = next((kind for kind in catalogue.kinds().values() if habit in kind.habits), None)
    if kind is None:
        return {}
    lesson = next((lesson for lesson in catalogue.lessons().values() if lesson.kind is kind), None)
    return {"lesson": lesson, "puzzles": Puzzles(kind.key)}
