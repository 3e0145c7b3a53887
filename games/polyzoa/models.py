import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.dealer.keys import KEY_LENGTH
from games.rooms.models import Room
from games.rules.polyzoa.proof import ENTROPY_DIGITS
from games.rules.polyzoa.table import ENDINGS

SUSPICIOUS_CHANCE = 0.01


class Table(models.Model):
    """A room's one table, for finding and adding up tables. While it is in play, the room holds its state.

    The dealer keeps its secret until the end, so this row holds nothing sealed.
    """

    class Phase(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        VOID = "void"
        CLOSED = "closed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    room = models.OneToOneField(Room, models.PROTECT, related_name="table")
    game = models.CharField(max_length=7, choices=[("books", "Books"), ("tickets", "Tickets")])
    phase = models.CharField(max_length=8, choices=Phase, default=Phase.WAITING)
    card_limit = models.PositiveIntegerField()
    table_limit = models.PositiveIntegerField()
    sage = models.PositiveSmallIntegerField("Sage's seat", null=True, blank=True)

    commitment = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64, blank=True)
    secret = models.CharField(max_length=64, blank=True)

    # These two are set at the end.
    cards = models.JSONField("cards turned", default=list, blank=True)
    history = models.JSONField("stacks at the start and after each card", default=list, blank=True)

    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)
    # For staff alone, and set at the end. Sage's play is left out.
    house_result = models.BigIntegerField(null=True, blank=True)
    house_expected = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(phase__in=ENDINGS, ended_at__isnull=False) & ~Q(secret="")
                | ~Q(phase__in=ENDINGS) & Q(ended_at=None, secret=""),
                name="secret_is_out_when_the_table_ends",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} table {self.pk}"


class Participant(models.Model):
    """A player at a table. Until it starts, `seat` is null and `entropy` is sealed."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="participants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="tables_played", db_index=False)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    entropy = models.CharField(max_length=ENTROPY_DIGITS, blank=True)
    # Set at the end. Only a finished table gives places.
    stack = models.BigIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["player", "-ended_at"], name="a_players_tables")]
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_table_seat_per_player"),
            models.UniqueConstraint(fields=["table", "seat"], name="one_player_per_table_seat"),
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.table_id}"


class Clearing(models.Model):
    """What a lock decided: that window of the table's record, apart from its card. Never changed.

    In Books it names each order's seat, so it is sealed until the table ends.
    """

    # It names the table and the window. See `dealer.keys`.
    key = models.CharField(primary_key=True, max_length=KEY_LENGTH, editable=False)
    record = models.JSONField()
    cleared_at = models.DateTimeField()
    # The room's version in the step that wrote this.
    room_version = models.PositiveIntegerField(editable=False)

    def __str__(self) -> str:
        return f"Clearing {self.pk}"


class Incident(models.Model):
    """A void table: a possible leak until staff give a verdict."""

    class Verdict(models.TextChoices):
        LUCK = "luck"
        LEAK = "leak"

    table = models.OneToOneField(Table, models.PROTECT, related_name="incident")
    opened_at = models.DateTimeField()
    window = models.PositiveSmallIntegerField()
    tripped_card_limit = models.BooleanField()
    tripped_table_limit = models.BooleanField()
    card_loss = models.BigIntegerField("the house's loss on the last card")
    table_loss = models.BigIntegerField("the house's loss over the table")
    exposure = models.BigIntegerField("the most that the last card could have cost")
    chance = models.FloatField("chance of the loss that tripped, on a fair deck")
    table_chance = models.FloatField("chance of the whole table's loss, on a fair deck")
    mailed_at = models.DateTimeField(null=True, blank=True)

    verdict = models.CharField(max_length=4, choices=Verdict, blank=True)
    note = models.TextField(blank=True)
    closed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(verdict="", closed_at=None) | ~Q(verdict="") & Q(closed_at__isnull=False),
                name="a_verdict_closes_an_incident",
            )
        ]

    def __str__(self) -> str:
        return f"Incident {self.pk}"

    @property
    def least_chance(self) -> float:
        """One card is never rarer than 1 in 19, so a leak may show only in the whole table's loss."""
        return min(self.chance, self.table_chance)

    @property
    def is_suspicious(self) -> bool:
        return self.least_chance < SUSPICIOUS_CHANCE
