"""A player's costliest decisions from their own games, which come back until they get them right."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.db.models import Count, Min, Q

from accounts.models import Player
from games.training.models import Attempt, Mistake, Run
from games.training.modes.base import Mode

AFTER_A_MISS = timedelta(minutes=10)
# The wait after each right answer in a row. One more right answer than these, and it is learned.
AFTER_A_SOLVE = (timedelta(days=1), timedelta(days=3))


class Mistakes(Mode):
    name = "mistakes"
    title = "My mistakes"

    def draw(self, run: Run, last: Attempt | None, rng: Random, now: datetime) -> Attempt | None:
        mistake = (
            Mistake.objects.filter(player=run.player_id, due_at__lte=now).order_by("-severity", "pk").first()
        )
        return Attempt(kind=mistake.kind, puzzle=mistake.puzzle, mistake=mistake) if mistake else None

    def after_answer(self, attempt: Attempt, now: datetime) -> None:
        if (mistake := attempt.mistake) is None:
            return
        if not attempt.correct:
            mistake.due_at = now + AFTER_A_MISS
        elif mistake.right_in_a_row < len(AFTER_A_SOLVE):
            mistake.due_at = now + AFTER_A_SOLVE[mistake.right_in_a_row]
        else:
            mistake.due_at = None
        mistake.right_in_a_row = mistake.right_in_a_row + 1 if attempt.correct else 0
        mistake.save(update_fields=["due_at", "right_in_a_row"])

    def progress(self, run: Run, now: datetime) -> dict[str, Any]:
        return tally(run.player_id, now)

    def cover(self, player: Player | None, run: Run | None, now: datetime) -> dict[str, Any]:
        return tally(player.pk if player else None, now)


def tally(player_id: int | None, now: datetime) -> dict[str, Any]:
    return Mistake.objects.filter(player=player_id).aggregate(
        due=Count("pk", filter=Q(due_at__lte=now)),
        waiting=Count("pk", filter=Q(due_at__gt=now)),
        learned=Count("pk", filter=Q(due_at=None)),
        next_at=Min("due_at", filter=Q(due_at__gt=now)),
    )
