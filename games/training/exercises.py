"""Runs of the games' exercises. Each step names the step that it follows, so a repeat changes nothing."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import Max, QuerySet

from accounts.locking import locked
from accounts.models import Player
from games.rules.refusal import Refusal
from games.training import catalogue, chance, limits
from games.training.attempts import locked_run
from games.training.models import Run
from games.training.parts import Exercise


def bests(player: Player | None, exercise: Exercise[Any]) -> dict[str, int]:
    return dict(_runs(player, exercise).exclude(score=None).values_list("key").annotate(Max("score")))


def standings(player: Player | None) -> list[tuple[Exercise[Any], str]]:
    """Every exercise, with a few words on how far the player has got."""
    return [(each, each.standing(bests(player, each))) for each in catalogue.exercises().values()]


def latest_run(player: Player | None, exercise: Exercise[Any]) -> Run | None:
    """The open run if there is one, or else the last."""
    runs = _runs(player, exercise).order_by("started_at")
    return runs.filter(finished_at=None).last() or runs.last()


def start(player: Player, exercise: Exercise[Any], variant: str, now: datetime) -> Run:
    """A player who has a run going gets that one back."""
    if (run := latest_run(player, exercise)) and not run.finished_at:
        return run
    offered = exercise.variants(bests(player, exercise))
    if not any(each.key == variant and not each.is_locked for each in offered):
        raise Refusal("locked", "That one isn't open to you yet. Choose one from the list.")
    limits.spend(player)
    state = exercise.dump(exercise.start(chance.rng, variant))
    with locked(player):
        run, _ = Run.objects.get_or_create(
            player=player,
            mode=exercise.key,
            key=variant,
            finished_at=None,
            defaults={"started_at": now, "state": state},
        )
    return run


def act(run: Run, step: int, form: Mapping[str, str], now: datetime) -> None:
    """Take the step that follows `step`, unless it has been taken. Raises Refusal for bad input."""
    if run.finished_at or run.answered != step:
        return
    exercise = catalogue.exercises()[run.mode]
    state = exercise.act(exercise.load(run.state), form, chance.rng)
    score = exercise.score(state)
    with locked_run(run):
        if not run.finished_at and run.answered == step:
            run.answered, run.state, run.score = step + 1, exercise.dump(state), score
            run.finished_at = None if score is None else now
            run.save()


def _runs(player: Player | None, exercise: Exercise[Any]) -> QuerySet[Run]:
    return Run.objects.filter(player=player, mode=exercise.key)
