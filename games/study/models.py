from functools import cached_property

from django.db import models
from django.urls import reverse

from accounts.models import Player
from games.archive.models import FinishedGame
from games.coach.grades import Curve, Decision
from games.study.replay import COACH, link


class Review(models.Model):
    """The graded decisions of one seat in a finished game. A deleted row is worked out afresh."""

    finished = models.ForeignKey(FinishedGame, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    # These three repeat the archive, so that one index finds a player's latest reviews.
    player = models.ForeignKey(Player, models.CASCADE, related_name="reviews", db_index=False)
    game = models.CharField(max_length=16)
    ended_at = models.DateTimeField()

    # The version of the game's grader that wrote this.
    version = models.PositiveSmallIntegerField()
    # From 0 to 100, or null if the seat had nothing to decide.
    accuracy = models.FloatField(null=True, blank=True)
    # What the decisions gave up in all, and by habit, in the game's own unit.
    cost = models.BigIntegerField()
    habit_costs = models.JSONField(default=dict)
    decisions = models.JSONField(default=list)
    # The parts of the seat's result that the coach puts down to skill and to rivals' gifts. The rest is luck.
    skill = models.BigIntegerField(default=0)
    gift = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["finished", "seat"], name="one_review_per_seat")]
        indexes = [models.Index(fields=["player", "game", "-ended_at"], name="latest_reviews")]

    def __str__(self) -> str:
        return f"Review of seat {self.seat + 1} in {self.finished_id}"

    def get_absolute_url(self) -> str:
        return f"{reverse('study:replay', args=[self.finished_id])}{link(self.seat, COACH)}"

    @cached_property
    def graded(self) -> list[Decision]:
        return [
            Decision(**fields | {"curve": fields["curve"] and Curve(**fields["curve"])})
            for fields in self.decisions
        ]
