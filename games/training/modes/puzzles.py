"""Rated puzzles without end. The key is one theme's, or empty for a mix of all of them."""

from datetime import datetime
from random import Random
from typing import Any

from django.urls import reverse

from games.training import catalogue, ratings
from games.training.models import Attempt, Run
from games.training.modes.base import Mode, new_puzzle
from games.training.parts import PuzzleKind

RESULTS_SHOWN = 8


class Puzzles(Mode):
    name = "puzzles"
    is_rated = True

    @property
    def title(self) -> str:
        return catalogue.kinds()[self.key].theme if self.key else "Puzzles"

    @property
    def url(self) -> str:
        path = reverse("training:puzzles", args=[self.key] if self.key else [])
        return f"{path}?hard=1" if self.hard else path

    @property
    def kinds(self) -> list[PuzzleKind[Any]]:
        return [
            kind
            for kind in catalogue.kinds().values()
            if self.key in ("", kind.key) and (kind.has_hard_mode or not self.hard)
        ]

    @property
    def other_difficulty(self) -> "Puzzles | None":
        """The same puzzles with hard mode switched, if they have one."""
        other = Puzzles(self.key, not self.hard)
        return other if other.kinds else None

    def draw(self, run: Run, last: Attempt | None, rng: Random, now: datetime) -> Attempt:
        fresh = [kind for kind in self.kinds if last is None or kind.key != last.kind] or self.kinds
        return new_puzzle(*ratings.about_right(run.player_id, fresh, self.hard, rng), rng)

    def progress(self, run: Run, now: datetime) -> dict[str, Any]:
        answered = run.attempts.filter(number__gt=run.answered - RESULTS_SHOWN, number__lte=run.answered)
        return {
            "trainee": ratings.trainee_of(run.player_id),
            "results": answered.order_by("number").values_list("correct", flat=True),
        }
