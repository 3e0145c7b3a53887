"""Stored ratings: choosing a puzzle that is about right, and moving the ratings when it is answered."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any

from django.db.models import F

from games.training import catalogue, elo
from games.training.models import Attempt, Difficulty, Strength, Trainee
from games.training.parts import PuzzleKind


@dataclass(frozen=True, slots=True)
class ThemeRating:
    kind: PuzzleKind[Any]
    rating: float
    attempts: int
    solved: int


def trainee_of(player_id: int | None) -> Trainee:
    """Unsaved, for someone who has not trained yet."""
    return Trainee.objects.filter(pk=player_id).first() or Trainee(player_id=player_id)


def theme_ratings(trainee: Trainee) -> dict[str, ThemeRating]:
    stored = {row.kind: row for row in Strength.objects.filter(player=trainee.pk)}
    found = {}
    for key, kind in catalogue.kinds().items():
        row = stored.get(key, Strength())
        found[key] = ThemeRating(kind, trainee.rating + row.offset, row.attempts, row.solved)
    return found


def about_right(
    player_id: int, kinds: Iterable[PuzzleKind[Any]], hard: bool, rng: Random
) -> tuple[PuzzleKind[Any], int]:
    """A kind and a level that the player should solve about three times in four."""
    themes = theme_ratings(trainee_of(player_id))
    rows = Difficulty.objects.filter(hard=hard).values_list("kind", "level", "rating")
    learned = {(kind, level): rating for kind, level, rating in rows}
    distances = {
        (kind, level): learned.get((kind.key, level), _first_rating(kind, level, hard))
        - elo.ideal_difficulty(themes[kind.key].rating)
        for kind in kinds
        for level in range(len(kind.levels))
    }
    return elo.choose(distances, rng)


def rate(trainee: Trainee, attempt: Attempt, now: datetime) -> int:
    """Move all three ratings, and give the change in the player's. The caller has locked `trainee`."""
    correct, hard = bool(attempt.correct), attempt.run.hard
    strength, _ = Strength.objects.get_or_create(player_id=trainee.pk, kind=attempt.kind)
    first = _first_rating(attempt.puzzle_kind, attempt.level, hard)
    difficulty, _ = Difficulty.objects.get_or_create(
        kind=attempt.kind, level=attempt.level, hard=hard, defaults={"rating": first}
    )
    before, puzzle = trainee.rating, difficulty.rating
    puzzle_change = elo.puzzle_change(puzzle, difficulty.attempts, before, trainee.attempts, correct)

    strength.offset += elo.theme_change(before + strength.offset, strength.attempts, puzzle, correct)
    trainee.rating += elo.player_change(before, trainee.attempts, puzzle, correct)
    trainee.rated_at = now
    for row in (strength, trainee):
        row.attempts += 1
        row.solved += correct
        row.save()
    # Every player shares this row, so it is changed in place rather than read under a lock.
    Difficulty.objects.filter(pk=difficulty.pk).update(
        rating=F("rating") + puzzle_change, attempts=F("attempts") + 1, solved=F("solved") + int(correct)
    )
    return round(trainee.rating) - round(before)


def _first_rating(kind: PuzzleKind[Any], level: int, hard: bool) -> float:
    return kind.levels[level] + hard * elo.HARD_MODE_BONUS
