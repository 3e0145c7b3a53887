from typing import Any

from django import template
from django.utils import timezone

from accounts.models import Player
from games.training import catalogue, exercises, lessons, ratings
from games.training.modes import daily, sprint
from games.training.modes.puzzles import Puzzles

register = template.Library()


@register.inclusion_tag("training/lesson_link.html")
def lesson_link(habit: str, classes: str = "lesson-link") -> dict[str, Any]:
    """A link to the lesson that cures one of the coach's habits, or else to puzzles that do."""
    kind = next((kind for kind in catalogue.kinds().values() if habit in kind.habits), None)
    if kind is None:
        return {}
    lesson = next((lesson for lesson in catalogue.lessons().values() if lesson.kind is kind), None)
    return {"lesson": lesson, "puzzles": Puzzles(kind.key), "classes": classes}


@register.inclusion_tag("training/on_profile.html")
def my_training(player: Player) -> dict[str, Any]:
    """The panel on a player's own profile."""
    return {
        "path": lessons.path_of(player),
        "trainee": ratings.trainee_of(player.pk),
        "streak": daily.streak(player, timezone.now()),
        "sprint_best": sprint.personal_best(player),
        "exercises": exercises.standings(player),
    }
