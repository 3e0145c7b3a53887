"""Starting a run, serving its puzzles and taking their answers. Repeating any of these is harmless.

Making and judging a puzzle happen outside any transaction, so they hold no lock that a game's move needs.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import IntegrityError
from django.db.models import F

from accounts.locking import locked
from accounts.models import Player
from games.rules.refusal import Refusal
from games.training import chance, limits, ratings
from games.training.models import Attempt, Run, Trainee
from games.training.modes import mode_of
from games.training.modes.base import Mode


@contextmanager
def locked_run(run: Run) -> Iterator[None]:
    """A player's lock covers all their training."""
    player = run.player
    with locked(player, run):
        if run.player_id != player.pk:
            raise Refusal("not_yours", "That was started before you logged in.")
        run.player = player
        yield


def latest_run(player: Player | None, mode: Mode) -> Run | None:
    """The open run if there is one, or else the last."""
    runs = mode.runs(player)
    return runs.filter(finished_at=None).first() or runs.order_by("started_at").last()


def start(player: Player, mode: Mode, now: datetime) -> Run:
    """Start a run and serve its first puzzle. A player who has one going gets that one back."""
    with locked(player):
        run = latest_run(player, mode)
        if run is None or (run.is_over(now) and mode.can_repeat):
            limits.check(player)
            mode.runs(player).filter(finished_at=None, ends_at__lte=now).update(finished_at=F("ends_at"))
            run = Run.objects.create(
                player=player,
                mode=mode.name,
                key=mode.key,
                hard=mode.hard,
                started_at=now,
                ends_at=mode.deadline(now),
            )
    serve(run, now)
    return run


def last_attempt(run: Run) -> Attempt | None:
    return run.attempts.order_by("number").last()


def serve(run: Run, now: datetime) -> Attempt | None:
    """The puzzle that waits for an answer, made now if need be. None means that the run is over."""
    if run.is_over(now):
        return None
    last = last_attempt(run)
    if last and last.number > run.answered:
        return last
    limits.spend(run.player)
    attempt = mode_of(run).draw(run, last, chance.rng, now)
    if attempt is None:
        stop(run, now)
        return None
    attempt.run, attempt.number, attempt.served_at = run, run.answered + 1, now
    try:
        with locked(run.player):
            attempt.save()
    except IntegrityError:
        # Another tab served this place first, and its puzzle stands. Or a login has dropped the run.
        return run.attempts.filter(number=attempt.number).first()
    return attempt


def answer(attempt: Attempt, typed: str, now: datetime) -> None:
    """Count the first answer that arrives in time. Raises Refusal, at no cost, if it can't be read."""
    run = attempt.run
    if attempt.answered_at or run.is_over(now):
        return
    given = attempt.question().answer.read(typed)
    correct = attempt.judge(given).correct
    mode = mode_of(run)
    with locked_run(run):
        trainee, _ = Trainee.objects.get_or_create(player_id=run.player_id)
        if run.answered >= attempt.number or run.finished_at:
            attempt.refresh_from_db(fields=["answered_at", "answer", "correct", "rating_change"])
            return
        attempt.answered_at, attempt.answer, attempt.correct = now, given, correct
        run.answered += 1
        run.solved += correct
        run.finished_at = now if mode.is_complete(run) else None
        run.save(update_fields=["answered", "solved", *(["finished_at"] if run.finished_at else [])])
        mode.after_answer(attempt, now)
        if mode.is_rated:
            attempt.rating_change = ratings.rate(trainee, attempt, now)
        attempt.save(update_fields=["answered_at", "answer", "correct", "rating_change"])


def stop(run: Run, now: datetime) -> None:
    with locked_run(run):
        run.finished_at = run.finished_at or now
        run.save(update_fields=["finished_at"])
