from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player


class Suspicion(models.Model):
    """One entry of the boosting report. It is open until staff clear it. See `leaderboards.boosting`."""

    FED = "fed"

    # `FED`, or a pair's `collusion.Sign`.
    sign = models.CharField(max_length=12)
    # For a pair, the fields of a `collusion.Evidence` in order.
    evidence = models.JSONField(default=list)
    opened_at = models.DateTimeField(default=timezone.now)
    cleared_at = models.DateTimeField(null=True, blank=True)
    # Whether staff cleared it without a strike, and so took the play for honest.
    was_honest = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["opened_at"], condition=Q(cleared_at=None), name="open_suspicions")]

    def __str__(self) -> str:
        return f"Boosting report {self.pk}"


class Suspect(models.Model):
    """Someone in a suspicion. Both of a pair are held back, but not the rivals who seem to feed a player."""

    suspicion = models.ForeignKey(Suspicion, models.CASCADE, related_name="suspects", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_held = models.BooleanField()
    # For a rival who feeds, the fields of a `feeding.Rivalry` in order.
    evidence = models.JSONField(default=list)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["suspicion", "player"], name="suspected_once")]

    def __str__(self) -> str:
        return f"Player {self.player_id} in boosting report {self.suspicion_id}"


def held_back() -> QuerySet[Player]:
    """Those who are neither listed in the ratings nor crowned, until staff clear them."""
    held = Suspect.objects.filter(is_held=True, suspicion__cleared_at=None)
    return Player.objects.filter(pk__in=held.values("player"))
