from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.utils import timezone

LONGEST_NAME = 24


class User(AbstractUser):
    """A login. Everything about play belongs to its Player."""


class Player(models.Model):
    """Whoever takes a seat: a guest, a registered person, a user's agent or a built-in bot."""

    class Kind(models.TextChoices):
        PERSON = "person"
        AGENT = "agent"
        BOT = "bot"

    kind = models.CharField(max_length=6, choices=Kind, default=Kind.PERSON, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    # The name with look-alike characters folded together, so that no two players can be confused.
    name_key = models.CharField(max_length=100, unique=True, editable=False)
    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="player")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="agents")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    seen_at = models.DateTimeField(default=timezone.now, editable=False)
    signed_up_at = models.DateTimeField(null=True, blank=True, editable=False)
    banned_at = models.DateTimeField(null=True, blank=True, editable=False)
    anonymised_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Rises whenever this player's open sockets must prove again who they are.
    access_epoch = models.PositiveIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/players/{self.pk}/"

    @property
    def is_guest(self) -> bool:
        return self.kind == self.Kind.PERSON and self.user_id is None and self.signed_up_at is None

    def household(self) -> models.QuerySet["Player"]:
        """This player and the agents that they own."""
        agents = Q(owner=self.user_id) if self.user_id else Q()
        return Player.objects.filter(Q(pk=self.pk) | agents)


class AgentToken(models.Model):
    """An agent's one valid token. Only its hash is kept."""

    agent = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="token")
    digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of {self.agent}"


class GuestArrival(models.Model):
    """A recent guest's coming, counted against the limit for one network address."""

    address_hash = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Guest at {self.at}"
