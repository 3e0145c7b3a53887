"""Three minutes of puzzles that get harder, until the time runs out or the third miss."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from random import Random
from typing import Any

from django.db.models import Max

from accounts.models import Player
from games.training.models import Attempt, Run
from games.training.modes.base import Mode, puzzle_near

LENGTH = timedelta(minutes=3)
MISSES_ALLOWED = 3
FIRST_DIFFICULTY = 500
DIFFICULTY_PER_SOLVE = 55
BOARD_SIZE = 10


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    player: Player
    score: int


class Sprint(Mode):
    name = "sprint"
    title = "Sprint"
    explains = False

    def deadline(self, now: datetime) -> datetime:
        return now + LENGTH

    def draw(self, run: Run, last: Attempt | None, rng: Random, now: datetime) -> Attempt:
        difficulty = FIRST_DIFFICULTY + DIFFICULTY_PER_SOLVE * run.solved
        return puzzle_near(difficulty, {last.kind} if last else set(), rng)

    def is_complete(self, run: Run) -> bool:
        return run.missed >= MISSES_ALLOWED

    def progress(self, run: Run, now: datetime) -> dict[str, Any]:
        assert run.ends_at
        return {
            "ms_left": (run.ends_at - now) // timedelta(milliseconds=1),
            "misses": [False if miss < run.missed else None for miss in range(MISSES_ALLOWED)],
            "last_correct": run.attempts.filter(number=run.answered)
            .values_list("correct", flat=True)
            .first(),
        }

    def cover(self, player: Player | None, run: Run | None, now: datetime) -> dict[str, Any]:
        shown: dict[str, Any] = {
            "best": personal_best(player),
            "best_this_week": _best(player, started_at__gte=week_start(now)),
            "board": weekly_board(now),
        }
        if run:
            shown["is_record"] = run.solved > (_best(player, started_at__lt=run.started_at) or 0)
            shown["is_out"] = self.is_complete(run)
            shown["misses"] = run.attempts.filter(correct=False).order_by("number")
        return shown


def personal_best(player: Player | None) -> int | None:
    return _best(player)


def week_start(now: datetime) -> datetime:
    """Monday, 00:00 UTC."""
    return datetime.combine(now.date() - timedelta(days=now.weekday()), time(), now.tzinfo)


def weekly_board(now: datetime) -> list[Place]:
    """Each registered player's best sprint of the week. Equal scores share a place."""
    runs = Run.objects.filter(
        mode=Sprint.name,
        started_at__gte=week_start(now),
        solved__gt=0,
        player__signed_up_at__isnull=False,
        player__banned_at=None,
    )
    bests = runs.values_list("player").annotate(best=Max("solved")).order_by("-best", "player")
    scores = dict(bests[:BOARD_SIZE])
    players = Player.objects.in_bulk(scores)
    return [
        Place(1 + sum(other > score for other in scores.values()), players[pk], score)
        for pk, score in scores.items()
    ]


def _best(player: Player | None, **filters: datetime) -> int | None:
    best: int | None = Sprint().runs(player).filter(**filters).aggregate(best=Max("solved"))["best"]
    return best
