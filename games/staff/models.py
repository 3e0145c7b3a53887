"""The desk stores nothing. These proxies give its reports a place and a permission in the admin."""

from games.rooms.models import Room
from leaderboards.models import Meeting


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
