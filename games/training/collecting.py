"""Turns the costliest decisions of a finished game into its players' mistakes to practise."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.locking import lock_all
from accounts.models import Player
from games.archive import follow_ups
from games.archive.models import FinishedGame, FinishedSeat, Visibility
from games.study.grading import graders
from games.study.models import Review
from games.study.reviews import is_among_people, reviews_of, seats_with_profiles
from games.training import catalogue
from games.training.models import Attempt, Mistake

WORTH_PRACTISING = ("mistake", "blunder")
KEPT_PER_GAME = 2
# Older mistakes make way for newer ones until they are tried, so that a long absence leaves no pile.
MOST_UNTRIED = 10


def _find(finished: FinishedGame) -> dict[int, list[Mistake]]:
    """The mistakes of each seat that made any."""
    grader, curriculum = graders.get(finished.game), catalogue.curricula.get(finished.game)
    if not (grader and curriculum and curriculum.replay) or finished.visibility == Visibility.HIDDEN:
        return {}
    reviews = reviews_of(finished, seats_with_profiles(finished))
    game = grader.restore(finished.record) if reviews else None
    found = {review.seat: list(islice(_costliest_first(game, review), KEPT_PER_GAME)) for review in reviews}
    return {seat: mistakes for seat, mistakes in found.items() if mistakes}


def _costliest_first(game: Any, review: Review) -> Iterator[Mistake]:
    curriculum = catalogue.curricula.get(review.game)
    assert curriculum and curriculum.replay
    errors = [decision for decision in review.graded if decision.grade in WORTH_PRACTISING]
    for decision in sorted(errors, key=lambda error: -error.cost / error.yardstick):
        if replayed := curriculum.replay(game, review.seat, decision):
            kind, puzzle = replayed
            yield Mistake(
                game_id=review.finished_id,
                step=decision.step,
                kind=kind.key,
                puzzle=kind.dump(puzzle),
                severity=decision.cost / decision.yardstick,
                story=decision.sentence,
                due_at=timezone.now(),
            )


def _store(found: dict[int, list[Mistake]]) -> None:
    game_ids = {mistakes[0].game_id for mistakes in found.values()}
    seats = FinishedSeat.objects.filter(game__in=game_ids, seat__in=found)
    lock_all(Player.objects.filter(pk__in=seats.values("player")))
    # Read after the lock, because a guest who has logged in meanwhile has taken their seat to their account.
    for seat in seats.filter(player__anonymised_at=None).select_related("player"):
        for mistake in found[seat.seat]:
            mistake.player = seat.player
        Mistake.objects.bulk_create(found[seat.seat], ignore_conflicts=True)
        untried = seat.player.mistakes.exclude(Exists(Attempt.objects.filter(mistake=OuterRef("pk"))))
        untried.filter(pk__in=untried.order_by("-game__ended_at", "pk").values("pk")[MOST_UNTRIED:]).delete()


MISTAKES = follow_ups.Kind("mistakes", _store, is_wanted=is_among_people, prepare=_find)
