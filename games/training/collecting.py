"""Turns the costliest decisions in a player's newly reviewed games into their mistakes to practise."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import islice
from typing import Any

from accounts.models import Player
from games.archive.models import Visibility
from games.study.grading import graders
from games.study.models import Review
from games.training import catalogue, ratings
from games.training.models import Mistake, Trainee

WORTH_PRACTISING = ("mistake", "blunder")
# Each visit reads the newest reviews only, and keeps few of their mistakes, so that the queue stays short.
REVIEWS_READ = 20
KEPT_PER_VISIT = 5
KEPT_PER_GAME = 2


def collect(player: Player, now: datetime) -> None:
    reviews = Review.objects.filter(player=player, pk__gt=ratings.trainee_of(player.pk).last_review_searched)
    reviews = reviews.exclude(finished__visibility=Visibility.HIDDEN).exclude(
        finished__in=Mistake.objects.filter(player=player).values("game")
    )
    if not (newest := list(reviews.order_by("-pk")[:REVIEWS_READ])):
        return
    found = list(islice(_costliest_first(newest, now), KEPT_PER_VISIT))
    Mistake.objects.bulk_create(found, ignore_conflicts=True)
    Trainee.objects.update_or_create(player=player, defaults={"last_review_searched": newest[0].pk})


def _costliest_first(reviews: Sequence[Review], now: datetime) -> Iterator[Mistake]:
    @cache
    def restored(review: Review) -> Any:
        grader = graders.get(review.game)
        assert grader
        return grader.restore(review.finished.record)

    errors = [
        (review, each) for review in reviews for each in review.graded if each.grade in WORTH_PRACTISING
    ]
    kept: Counter[Review] = Counter()
    for review, decision in sorted(errors, key=lambda error: -error[1].cost / error[1].yardstick):
        curriculum = catalogue.curricula.get(review.game)
        if curriculum is None or curriculum.replay is None or kept[review] == KEPT_PER_GAME:
            continue
        if replayed := curriculum.replay(restored(review), review.seat, decision):
            kind, puzzle = replayed
            kept[review] += 1
            yield Mistake(
                player_id=review.player_id,
                game_id=review.finished_id,
                step=decision.step,
                kind=kind.key,
                puzzle=kind.dump(puzzle),
                severity=decision.cost / decision.yardstick,
                story=decision.sentence,
                due_at=now,
            )
