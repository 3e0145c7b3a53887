from typing import Any

from django.core.management.base import BaseCommand
from django.template.defaultfilters import pluralize

from leaderboards.models import Rating
from leaderboards.ratings.updating import rebuild


class Command(BaseCommand):
    help = "Work out every rating again from the stored games. Safe while games are being played."

    def handle(self, *args: Any, **options: Any) -> None:
        before = _points()
        rebuild()
        after = _points()
        changed = sum(before.get(player) != after.get(player) for player in before.keys() | after.keys())
        self.stdout.write(f"{len(after)} rating{pluralize(len(after))} rebuilt, and {changed} changed.")


def _points() -> dict[int, int]:
    return dict(Rating.objects.filter(lots__gt=0).values_list("player", "points"))
