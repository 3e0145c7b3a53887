from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.archive.models import FinishedGame
from games.training import catalogue, elo
from games.training.parts import PuzzleKind, Question, Verdict


class Trainee(models.Model):
    """A player's puzzle rating."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="trainee")
    rating = models.FloatField(default=elo.FIRST_RATING, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    rated_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.player)

    @property
    def is_provisional(self) -> bool:
        return self.attempts < elo.ESTABLISHED_AFTER


class Strength(models.Model):
    """How a player does at one kind of puzzle. `offset` is added to their overall rating."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=32)
    offset = models.FloatField(default=0)
    attempts = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_strength_per_kind")]

    def __str__(self) -> str:
        return f"{self.player} at {self.kind}"


class Difficulty(models.Model):
    """The rating of one level of one kind of puzzle. A level that nobody has tried has no row."""

    kind = models.CharField(max_length=32)
    level = models.PositiveSmallIntegerField()
    hard = models.BooleanField("hard mode")
    rating = models.FloatField()
    attempts = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "difficulties"
        constraints = [models.UniqueConstraint(fields=["kind", "level", "hard"], name="one_rating_per_level")]

    def __str__(self) -> str:
        return f"{self.kind}, level {self.level + 1}"


class Run(models.Model):
    """One go at a mode or an exercise: a lesson, a sprint, a day's five, a match.

    `key` says which one: the lesson, the date, the theme or the exercise's variant.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="training_runs", db_index=False)
    mode = models.CharField(max_length=16)
    key = models.CharField(max_length=32, blank=True)
    hard = models.BooleanField("hard mode", default=False)
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    # Puzzles answered, or an exercise's steps taken.
    answered = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    # These two are for exercises. The state holds unseen cards, so only the exercise may show it.
    state = models.JSONField(null=True, blank=True, editable=False)
    score = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "mode", "key", "hard"], condition=Q(finished_at=None), name="one_open_run"
            ),
            models.UniqueConstraint(
                fields=["player", "key"], condition=Q(mode="daily"), name="one_daily_try"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "mode", "key"], name="runs_of_a_player"),
            models.Index(fields=["mode", "started_at"], name="runs_by_time"),
        ]

    def __str__(self) -> str:
        return f"{self.mode} {self.key}".strip()

    @property
    def missed(self) -> int:
        return self.answered - self.solved

    def is_over(self, now: datetime) -> bool:
        return self.finished_at is not None or (self.ends_at is not None and now >= self.ends_at)


class StoredPuzzle(models.Model):
    kind = models.CharField(max_length=32)
    level = models.PositiveSmallIntegerField(default=0)
    # The answer follows from this, so it is never shown as it is.
    puzzle = models.JSONField(editable=False)

    class Meta:
        abstract = True

    @property
    def puzzle_kind(self) -> PuzzleKind[Any]:
        return catalogue.kinds()[self.kind]

    def question(self) -> Question:
        return self.puzzle_kind.ask(self.puzzle_kind.load(self.puzzle))

    def judge(self, answer: float) -> Verdict:
        return self.puzzle_kind.judge(self.puzzle_kind.load(self.puzzle), answer)


class DailyPuzzle(StoredPuzzle):
    """One of a day's five. It is drawn when someone first reaches it, so tomorrow's don't exist yet."""

    day = models.DateField()
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_puzzle_per_daily_place")]

    def __str__(self) -> str:
        return f"Puzzle {self.number} of {self.day}"


class Mistake(StoredPuzzle):
    """A costly decision from a player's own game. `due_at` is null once they have learned it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes", db_index=False)
    game = models.ForeignKey(FinishedGame, models.CASCADE, related_name="+")
    # The street or window, as the replay names it.
    step = models.CharField(max_length=16)
    # The cost in the game's own yardsticks, so that mistakes in different games can be compared.
    severity = models.FloatField()
    story = models.TextField()
    due_at = models.DateTimeField(null=True, blank=True)
    right_in_a_row = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "step"], name="one_mistake_per_step")
        ]

    def __str__(self) -> str:
        return self.story


class Attempt(StoredPuzzle):
    """A puzzle that was served, and then its one answer. `number` counts from 1 within the run."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="attempts", db_index=False)
    number = models.PositiveIntegerField()
    mistake = models.ForeignKey(Mistake, models.SET_NULL, null=True, blank=True, related_name="+")
    served_at = models.DateTimeField()
    answered_at = models.DateTimeField(null=True, blank=True)
    answer = models.FloatField(null=True, blank=True)
    correct = models.BooleanField(null=True, blank=True)
    rating_change = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_attempt_per_place")]

    def __str__(self) -> str:
        return f"{self.kind}, number {self.number}"
