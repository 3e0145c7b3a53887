from django.db import models

from games.archive.models import FinishedSeat


class Reaction(models.Model):
    """What one player said at a reveal. It belongs to their seat, so it follows a guest to their account."""

    class Words(models.TextChoices):
        WELL_PLAYED = "well_played", "Well played"
        SO_CLOSE = "so_close", "So close"
        OUCH = "ouch", "Ouch"
        THANKS = "thanks", "Thanks"

    seat = models.OneToOneField(FinishedSeat, models.CASCADE, related_name="reaction")
    words = models.CharField(max_length=16, choices=Words)

    def __str__(self) -> str:
        return self.get_words_display()
