"""Moves the lots that are waiting to be rated, and any replay that is under way, onto the queue."""

from itertools import islice
from typing import Any

from django.db import migrations

BATCH = 1000


def queue_ratings(apps: Any, schema_editor: Any) -> None:
    FollowUp = apps.get_model("archive.FollowUp")
    public = apps.get_model("archive.FinishedGame").objects.filter(pool__in=["ranked", "agents"])
    public = public.order_by("ended_at", "room", "number")
    game_ids = public.filter(needs_rating=True).values_list("pk", flat=True).iterator(BATCH)
    while batch := list(islice(game_ids, BATCH)):
        FollowUp.objects.bulk_create(FollowUp(game_id=pk, kind="rating") for pk in batch)
    if apps.get_model("leaderboards.RatingProgress").objects.exclude(replay_from=None).exists():
        FollowUp.objects.bulk_create(FollowUp(game=game, kind="rating replay") for game in public[:1])


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0006_rating_counts"),
        ("archive", "0002_follow_ups"),
        ("auction", "0004_archive_lots"),
    ]

    operations = [migrations.RunPython(queue_ratings, migrations.RunPython.noop)]
