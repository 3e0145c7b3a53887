from django.db import models


class Appraisal(models.Model):
    """The part of a winner's profit that the coach puts down to skill, in cents.

    Kept so that a profile needn't review every lot again. A deleted row is worked out afresh.
    """

    lot = models.OneToOneField("auction.Lot", models.CASCADE, primary_key=True, related_name="appraisal")
    skill = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Appraisal of lot {self.pk}"
