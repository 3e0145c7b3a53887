from datetime import datetime, timedelta
from typing import Any, NoReturn, cast

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.archive.models import FinishedGame
from games.rules import counting, rating


class Pool(models.TextChoices):
    RANKED = "ranked"
    PRACTICE = "practice"
    AGENTS = "agents"


# The boards on which the rules against farming apply. Their lots also move ratings.
PUBLIC_POOLS = (Pool.RANKED, Pool.AGENTS)


class Rule(models.TextChoices):
    FLOOR = "floor", "The price was under 80% of par"
    UNCONTESTED = "uncontested", "The day's uncontested gains were used up"
    SAME_OWNER = "same_owner", "Agents of one owner sat together"


class AppendOnly(TypeError):
    def __init__(self) -> None:
        super().__init__("A ledger entry is never changed or deleted. Strike it with a reversing entry.")


class EntryQuerySet(models.QuerySet["Entry"]):
    def unstruck(self) -> "EntryQuerySet":
        """The results that still count."""
        return self.filter(reverses=None, reversal=None)

    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnly

    def delete(self) -> NoReturn:
        raise AppendOnly


class Entry(models.Model):
    """One player's result in one Auction lot, or the reversal of one. Money is in cents."""

    lot_id = models.UUIDField("lot", db_index=True)
    player = models.ForeignKey(Player, models.PROTECT, related_name="ledger_entries", db_index=False)
    pool = models.CharField(max_length=8, choices=Pool)
    # A reversal keeps its result's time, so that it comes off the same month's board.
    revealed_at = models.DateTimeField()
    profit = models.BigIntegerField()
    played = models.SmallIntegerField(default=1)
    won = models.SmallIntegerField(default=0)
    uncontested_gain = models.BooleanField(default=False)
    # What a rule against farming kept out of `profit`, and which rule that was.
    withheld = models.BigIntegerField(default=0)
    rule = models.CharField(max_length=12, choices=Rule, blank=True, db_default="", default="")
    reverses = models.OneToOneField("self", models.PROTECT, null=True, blank=True, related_name="reversal")
    reason = models.TextField(blank=True)
    written_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name = "ledger entry"
        verbose_name_plural = "ledger entries"
        indexes = [models.Index(fields=["player", "pool", "revealed_at"], name="entries_of_a_player")]
        constraints = [
            models.UniqueConstraint(
                fields=["lot_id", "player"], condition=Q(reverses=None), name="one_result_per_lot_and_player"
            ),
            models.CheckConstraint(condition=Q(pool__in=Pool.values), name="entry_in_a_known_pool"),
        ]

    def __str__(self) -> str:
        return f"{'Reversal' if self.reverses_id else 'Result'} of {self.player} in lot {self.lot_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnly
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnly

    @property
    def counted(self) -> counting.Counted:
        # Entries from version 0.1 name no rule, since it had only this one.
        rule = self.rule or ("uncontested" if self.withheld else "")
        return counting.Counted(self.profit, cast(counting.Rule, rule))


class Total(models.Model):
    """The sum of a player's entries on one board. It can always be rebuilt from the ledger."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="board_totals", db_index=False)
    pool = models.CharField(max_length=8, choices=Pool)
    period = models.PositiveIntegerField(help_text="202612 for December 2026; 0 for the career.")
    profit = models.BigIntegerField(default=0)
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    # False for a guest, and once all is struck. Kept here so that a board is read from one index.
    listed = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "pool", "period"], name="one_total_per_board")
        ]
        indexes = [
            models.Index(
                fields=["pool", "period", "-profit", "player"], condition=Q(listed=True), name="board_order"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} on the {self.pool} board {self.period}"


class Band(models.Model):
    """How many listed players on one board have a profit in one narrow range. See `leaderboards.bands`."""

    pool = models.CharField(max_length=8, choices=Pool)
    period = models.PositiveIntegerField()
    floor = models.BigIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "period", "floor"], name="one_count_per_band")]

    def __str__(self) -> str:
        return f"{self.players} from {self.floor} cents on the {self.pool} board {self.period}"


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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_step_per_lot_and_player")]
        indexes = [models.Index(fields=["player", "at", "number"], name="steps_of_a_player")]

    def __str__(self) -> str:
        return f"Player {self.player_id} after lot {self.game_id}"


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

    class Meta:
        indexes = [
            models.Index(fields=["pool", "-points", "player", "listed_until"], name="rating_order"),
            models.Index(fields=["listed_until"], name="ratings_by_lapse"),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"


class RatingCount(models.Model):
    """How many listed players in one pool have one rating. See `leaderboards.ratings.counts`."""

    pool = models.CharField(max_length=8, choices=Pool)
    points = models.IntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pool", "points"], name="one_count_per_rating")]

    def __str__(self) -> str:
        return f"{self.players} at {self.points} in the {self.pool} pool"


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
    # Why the boosting report lists the pair, if it does.
    sign = models.CharField(max_length=12, blank=True)
    # What the lot added to the two players' totals on the boards, in cents.
    gained = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "first", "second"], name="one_meeting_per_lot")
        ]
        indexes = [
            models.Index(fields=["first", "second", "at", "number"], name="meetings_of_a_pair"),
            models.Index(fields=["at"], condition=~Q(sign=""), name="suspicious_meetings"),
        ]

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
