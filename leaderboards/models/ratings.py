from datetime import datetime, timedelta

from django.db import models

from accounts.models import Player
from games.archive.models import FinishedGame
from games.rules import rating
from leaderboards.models.ledger import Pool
from leaderboards.periods import CAREER


class RatingState(models.Model):
    """A rating as it stood at `rated_at`, the time of the last of its `lots`."""

    value = models.FloatField(default=rating.FIRST_RATING)
    deviation = models.FloatField(default=rating.FIRST_DEVIATION)
    lots = models.PositiveIntegerField(default=0)
    rated_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    def as_of(self, moment: datetime) -> rating.Rating:
        """Less certain for the time since the last lot."""
        days = (moment - self.rated_at) / timedelta(days=1) if self.rated_at else 0
        return rating.Rating(self.value, self.deviation).after(days)


class RatingStep(RatingState):
    """A player's rating after one public lot. Every seat gets a step, even if the lot did not move it."""

    game = models.ForeignKey(FinishedGame, models.CASCADE, related_name="rating_steps", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_steps", db_index=False)
    at = models.DateTimeField()
    # Counts the player's steps, which orders lots that ended at the same instant.
    number = models.PositiveIntegerField()
    # The luck-free margin, in cents.
    margin = models.BigIntegerField()
    # In whole points, as shown. Null if the lot did not count for this player.
    change = models.IntegerField(null=True, blank=True)
    # In a run of struck results, the value and deviation that the player would have had without the strike.
    as_played = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_step_per_lot_and_player")]
        indexes = [models.Index(fields=["player", "at", "number"], name="steps_of_a_player")]

    def __str__(self) -> str:
        return f"Player {self.player_id} after lot {self.game_id}"

    def as_played_at(self, moment: datetime) -> rating.Rating:
        """What rivals are rated against in a struck lot, so that the strike doesn't move their ratings."""
        if not self.as_played:
            return self.as_of(moment)
        return rating.Rating(*self.as_played).after((moment - self.at) / timedelta(days=1))


class Rating(RatingState):
    """A copy of each player's latest step, for lists and rooms to read."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    pool = models.CharField(max_length=8, choices=Pool)
    # `value`, rounded as it is shown. Equal points share a place.
    points = models.IntegerField()
    # When the player leaves the list unless they play again. Null while they are not on it.
    listed_until = models.DateTimeField(null=True, blank=True)
    last_game_id = models.UUIDField("last lot")
    last_change = models.IntegerField(null=True, blank=True)
    # Unlike the boards, the ratings have no monthly lists.
    period = CAREER.key

    class Meta:
        indexes = [
            models.Index(fields=["pool", "-points", "player", "listed_until"], name="rating_order"),
            models.Index(fields=["listed_until"], name="ratings_by_lapse"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"

    @property
    def listed(self) -> bool:
        """It stays true past `listed_until`, until the ratings' job has looked."""
        return self.listed_until is not None


class Meeting(models.Model):
    """Two players in one public lot, and what is known of the pair after it. `first` has the lower id."""

    game = models.ForeignKey(FinishedGame, models.CASCADE, related_name="meetings", db_index=False)
    first = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    # Counts the pair's meetings, as a step's number does.
    number = models.PositiveIntegerField()
    # A `rating.Familiarity`, and the fields of a `collusion.Evidence` in order.
    familiarity = models.FloatField()
    evidence = models.JSONField()
    # What the lot added to the two players' totals on the boards, in cents.
    gained = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "first", "second"], name="one_meeting_per_lot")
        ]
        indexes = [models.Index(fields=["first", "second", "at", "number"], name="meetings_of_a_pair")]

    def __str__(self) -> str:
        return f"Players {self.first_id} and {self.second_id} in lot {self.game_id}"


class RatingProgress(models.Model):
    """One row, which every writer of ratings locks first."""

    # Lots that ended from this moment on must be rated again. Null when the ratings are up to date.
    replay_from = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "rating progress"

    def __str__(self) -> str:
        return f"Replaying from {self.replay_from}" if self.replay_from else "Up to date"
