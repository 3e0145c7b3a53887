from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.archive.models import FinishedSeat
from games.rooms.models import CODE_LENGTH, Room, Seat, Stage, new_code
from games.rules.auction.anytime import TIME_TO_ANSWER
from games.rules.auction.bidding import STREET_NAMES


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def of(self, player: Player) -> Self:
        return self.filter(Q(challenger=player) | Q(rival=player))

    def out(self) -> Self:
        return self.filter(answer="", created_at__gt=timezone.now() - TIME_TO_ANSWER)

    def unfinished(self) -> Self:
        in_play = Hand.objects.filter(challenge=OuterRef("pk")).in_play()
        return self.out() | self.filter(Exists(in_play))


class Challenge(models.Model):
    """Five anytime lots between two members. Its challenger's lock covers it."""

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    code = models.CharField(primary_key=True, max_length=CODE_LENGTH, default=new_code, editable=False)
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="challenges_made")
    # Empty for a link that nobody has accepted yet.
    rival = models.ForeignKey(Player, models.CASCADE, null=True, related_name="challenges_received")
    answer = models.CharField(max_length=9, choices=Answer, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = ChallengeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Challenge by {self.challenger}"

    def get_absolute_url(self) -> str:
        return reverse("anytime:challenge", args=[self.code])

    @property
    def lapses_at(self) -> datetime:
        return self.created_at + TIME_TO_ANSWER

    @property
    def is_out(self) -> bool:
        return not self.answer and timezone.now() < self.lapses_at


class HandQuerySet(models.QuerySet["Hand"]):
    def in_play(self) -> Self:
        return self.filter(seen_at=None, room__stage=Stage.OPEN)

    def without_rival(self) -> Self:
        return self.in_play().filter(rival=None)

    def described(self) -> "HandQuerySet":
        """With the attributes that `Hand` declares below its fields, all in the one query."""
        result = FinishedSeat.objects.filter(game__room=OuterRef("room"))
        to_move = Seat.objects.filter(room=OuterRef("room"), player=OuterRef("player"), dealt_in=True)
        to_move = to_move.filter(~Q(ready_phase=OuterRef("room__phase")), room__stage=Stage.OPEN)
        details: dict[str, Any] = {
            "category": F("room__lots__category"),
            "low": F("room__lots__low"),
            "high": F("room__lots__high"),
            "is_my_move": Exists(to_move),
            "game_id": Subquery(result.values("game")[:1], output_field=models.UUIDField()),
            "profit": Subquery(result.filter(player=OuterRef("player")).values("score")),
            "rivals_profit": Subquery(result.filter(player=OuterRef("rival")).values("score")),
        }
        return self.select_related("room", "rival").defer("room__state").annotate(**details).order_by("pk")


class Hand(models.Model):
    """One member's part in one anytime lot. The lot itself is a room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="anytime_hands", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="anytime_hands", db_index=False)
    # Sealed until the reveal, except in a challenge. Show `known_rival` instead.
    rival = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    challenge = models.ForeignKey(Challenge, models.CASCADE, null=True, related_name="hands")
    dealt_at = models.DateTimeField()
    # When the second seat was taken.
    met_at = models.DateTimeField(null=True)
    # When the member last locked in, or else was dealt the lot.
    moved_at = models.DateTimeField()
    # When they went on from the reveal.
    seen_at = models.DateTimeField(null=True)

    category: str
    low: int
    high: int
    is_my_move: bool
    # These three are None until the reveal.
    game_id: UUID | None
    profit: int | None
    rivals_profit: int | None

    objects = HandQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_hand_per_lot")]
        indexes = [
            models.Index(fields=["player", "seen_at"], name="hands_by_seen"),
            models.Index(fields=["player", "dealt_at"], name="hands_by_dealt"),
        ]

    def __str__(self) -> str:
        return f"Hand {self.pk}"

    @property
    def is_in_play(self) -> bool:
        return self.room.stage == Stage.OPEN

    @property
    def street_name(self) -> str:
        return STREET_NAMES[self.room.phase]

    @property
    def known_rival(self) -> Player | None:
        return self.rival if self.challenge_id or self.game_id else None
