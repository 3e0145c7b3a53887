import json
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import Count, Min, Prefetch, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.rooms.models import Room
from games.rules.records import Record

# A batch size for `iterator()`.
GAMES_AT_A_TIME = 500


class Visibility(models.TextChoices):
    EVERYONE = "everyone"
    PLAYERS = "players", "Its players"
    HIDDEN = "hidden", "Nobody, until it is released"


class FinishedGameQuerySet(models.QuerySet["FinishedGame"]):
    def with_players(self) -> "FinishedGameQuerySet":
        """Use this before reading `players` or `record` from many games: it loads every seat in one query."""
        return self.prefetch_related(Prefetch("seats", FinishedSeat.objects.select_related("player")))


class FinishedGame(models.Model):
    """One ended lot or table. Its record is written once, so a later change of rule can't rewrite it."""

    class Status(models.TextChoices):
        FINISHED = "finished"
        VOID = "void"
        CLOSED = "closed"

    # The id of the lot or table, which is also the record's.
    id = models.UUIDField(primary_key=True, editable=False)
    game = models.CharField(max_length=16)
    room = models.ForeignKey(Room, models.PROTECT, related_name="finished_games")
    # Counts the games of one room, from 1.
    number = models.PositiveIntegerField(default=1)
    status = models.CharField(max_length=8, choices=Status, default=Status.FINISHED)
    # The leaderboard that it counts for, if any.
    pool = models.CharField(max_length=8, blank=True)
    ended_at = models.DateTimeField(db_index=True)
    visibility = models.CharField(max_length=8, choices=Visibility)
    # Text, because PostgreSQL's JSON type would reorder the keys. Its `seats` is empty: names are
    # added on reading, so that renaming or deleting a player changes every record at once.
    record_json = models.TextField(editable=False)

    objects = FinishedGameQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.game} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("study:replay", args=[self.pk])

    @cached_property
    def players(self) -> list[Player]:
        """In order of seat."""
        return [seat.player for seat in self.seats.all()]

    @cached_property
    def record(self) -> Record:
        """The stored record, under its players' present names."""
        return {**json.loads(self.record_json), "seats": [player.name for player in self.players]}

    def seat_of(self, viewer: Player | None) -> int | None:
        """The viewer's own seat, or else that of an agent of theirs."""
        if viewer is None:
            return None
        if viewer in self.players:
            return self.players.index(viewer)
        owners = [player.owner_id for player in self.players]
        return owners.index(viewer.user_id) if viewer.user_id and viewer.user_id in owners else None


class FinishedSeat(models.Model):
    """One player's part in a finished game. `seat` is their index in the record."""

    game = models.ForeignKey(FinishedGame, models.CASCADE, related_name="seats", db_index=False)
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="finished_seats")
    # What the seat gained, in the game's own unit: cents at a lot, and tokens at a table.
    score = models.BigIntegerField()
    # Null if the seat wasn't placed. A lot places only its winner.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    # False if the game doesn't count for the player, who wasn't at it. See `rooms.participation`.
    took_part = models.BooleanField(default=True, db_default=True)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_player_per_finished_seat")]

    def __str__(self) -> str:
        return f"Seat {self.seat + 1} of {self.game_id}"


class Backlog(NamedTuple):
    waiting: int
    failing: int
    oldest: datetime | None


class FollowUpQuerySet(models.QuerySet["FollowUp"]):
    def failing(self) -> "FollowUpQuerySet":
        """An attempt that hung or was killed leaves no error, but is followed by a second."""
        return self.filter(~Q(error="") | Q(attempts__gt=1))

    def backlog(self) -> Backlog:
        return Backlog(
            failing=self.failing().count(), **self.aggregate(waiting=Count("*"), oldest=Min("queued_at"))
        )


class FollowUp(models.Model):
    """A piece of work that a finished game still needs. See `follow_ups.py`."""

    game = models.ForeignKey(FinishedGame, models.CASCADE, related_name="follow_ups")
    kind = models.CharField(max_length=16)
    queued_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField("next attempt", default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    error = models.TextField("last error", blank=True)

    objects = FollowUpQuerySet.as_manager()

    class Meta:
        verbose_name = "follow-up"
        indexes = [models.Index(fields=["kind", "due_at", "id"], name="follow_ups_in_turn")]

    def __str__(self) -> str:
        return f"Follow-up “{self.kind}” of game {self.game_id}"
