from django.db import models
from django.db.models import Q

from games.dealer.keys import window_key_of
from games.rules.polyzoa.table import WINDOWS


class Deal(models.Model):
    """A table's secret, under the table's id. It has no admin page, and must never get one."""

    id = models.UUIDField(primary_key=True)
    secret = models.CharField(max_length=64, editable=False)
    # Empty until the players' entropy is mixed in.
    seed = models.CharField(max_length=64, editable=False)
    revealed_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Deal {self.pk}"


class Release(models.Model):
    """A card given out. The database takes one only against the clearing of that very table and window."""

    clearing = models.OneToOneField("polyzoa.Clearing", models.PROTECT, primary_key=True, related_name="+")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="releases")
    window = models.PositiveSmallIntegerField()
    card = models.CharField(max_length=12)
    released_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(window__range=(1, WINDOWS), clearing=window_key_of("deal", "window")),
                name="release_matches_its_clearing",
            )
        ]

    def __str__(self) -> str:
        return f"Card {self.window} of {self.deal_id}"
