"""Grades finished games and stores the result. Only the archive is read, so a live game is never graded."""

import logging
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.db import DatabaseError, transaction

from accounts.models import Player
from games.archive.models import FinishedGame, FinishedSeat
from games.coach.grades import Decision, accuracy
from games.rules.records import Discrepancy
from games.study.grading import graders
from games.study.models import Review

logger = logging.getLogger(__name__)

# The job runs each second, and starts no new game after this long. So however many games end at once, it
# takes about a tenth of one process's time, and the rest wait their turn or are graded when opened.
SECONDS_A_RUN = 0.08
MOST_GAMES_A_RUN = 20

_GRADED_FIELDS = ["version", "accuracy", "cost", "habit_costs", "decisions"]


def review_of(finished: FinishedGame, seat: int) -> Review | None:
    """One seat's review, graded now if need be. None if this game can't be graded."""
    return next(iter(reviews_of(finished, [seat])), None)


def reviews_of(finished: FinishedGame, seats: Iterable[int]) -> list[Review]:
    """These seats' reviews. Any that are missing, or that an older grader wrote, are graded and stored."""
    if (grader := graders.get(finished.game)) is None:
        return []
    seats = list(seats)
    stored = Review.objects.filter(finished=finished.pk, seat__in=seats, version=grader.version)
    reviews = {review.seat: review for review in stored}
    if missing := [seat for seat in seats if seat not in reviews]:
        try:
            game = grader.restore(finished.record)
        except Discrepancy:
            return []
        graded = {
            seat: _review(finished, seat, grader.grade(game, seat).decisions, grader.version)
            for seat in missing
        }
        _store(finished, graded)
        reviews |= graded
    return [reviews[seat] for seat in seats]


def grade_recent_games(seconds: float = SECONDS_A_RUN) -> None:
    """The periodic job. It takes the newest games first, so that a backlog never holds up today's players."""
    stop_at = time.monotonic() + seconds
    waiting = FinishedGame.objects.filter(needs_grading=True).order_by("-ended_at")
    for finished in waiting.with_players()[:MOST_GAMES_A_RUN]:
        _grade_players(finished)
        # Grading twice is harmless, so this needs no transaction with the reviews.
        FinishedGame.objects.filter(pk=finished.pk).update(needs_grading=False)
        if time.monotonic() >= stop_at:
            return


def _grade_players(finished: FinishedGame) -> None:
    """Built-in bots and deleted players have no profile, so their seats are graded only if someone looks."""
    seats = [
        seat
        for seat, player in enumerate(finished.players)
        if player.kind != Player.Kind.BOT and not player.anonymised_at
    ]
    try:
        reviews_of(finished, seats)
    except DatabaseError:
        raise
    except Exception:
        # One game that can't be graded must not block the queue for ever.
        logger.exception("Game %s could not be graded", finished.pk)


def _review(finished: FinishedGame, seat: int, decisions: Sequence[Decision], version: int) -> Review:
    habit_costs: Counter[str] = Counter()
    for decision in decisions:
        if decision.habit:
            habit_costs[decision.habit] += decision.cost
    return Review(
        finished_id=finished.pk,
        seat=seat,
        game=finished.game,
        ended_at=finished.ended_at,
        version=version,
        accuracy=accuracy(decisions),
        cost=sum(decision.cost for decision in decisions),
        habit_costs=dict(habit_costs),
        decisions=[asdict(decision) for decision in decisions],
    )


@transaction.atomic
def _store(finished: FinishedGame, reviews: dict[int, Review]) -> None:
    # Read afresh and locked, because a guest who logs in meanwhile takes their seats to their account.
    seats = FinishedSeat.objects.select_for_update().filter(game=finished.pk, seat__in=reviews)
    for seat in seats:
        reviews[seat.seat].player_id = seat.player_id
    Review.objects.bulk_create(
        [reviews[seat.seat] for seat in seats],
        update_conflicts=True,
        unique_fields=["finished", "seat"],
        update_fields=_GRADED_FIELDS,
    )
