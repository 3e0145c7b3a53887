from django.db import models
from django.utils import timezone

from accounts.models import LONGEST_NAME, Player
from games.archive.models import FinishedGame
from games.rooms.models import Room
from leaderboards.models import Meeting


class PlayerReport(models.Model):
    """A member's word to the staff about a player, a game, or a player in a game."""

    class Reason(models.TextChoices):
        CHEATING = "cheating", "Cheating or arranged play"
        NAME = "name", "A bad name"
        PESTERING = "pestering", "Pestering or spam"
        OTHER = "other", "Something else"

    # Null for a name that the site itself reported.
    reporter = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # The player's name at the time, which they may since have changed.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    game = models.ForeignKey(FinishedGame, models.CASCADE, null=True, related_name="+")
    reason = models.CharField(max_length=12, choices=Reason)
    details = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view", "change")
        verbose_name = "report"

    def __str__(self) -> str:
        return f"Report {self.pk}"


# These proxies give the desk's other pages a place and a permission in the admin.


class Telemetry(Room):
    class Meta:
        proxy = True
        default_permissions = ("view",)
        verbose_name_plural = "telemetry"


class Boosting(Meeting):
    class Meta:
        proxy = True
        default_permissions = ("view",)
        verbose_name = verbose_name_plural = "likely boosting"
