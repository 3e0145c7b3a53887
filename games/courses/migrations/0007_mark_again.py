"""Queues every game of every course to be marked again. Lost marks come back, and unearned ones go."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Q

BATCH = 1000


def queue_marking(apps: Any, schema_editor: Any) -> None:
    FollowUp = apps.get_model("archive.FollowUp")
    in_a_course = Q(room__sitting__isnull=False) | Q(room__group_table__round__group__lesson__isnull=False)
    games = apps.get_model("archive.FinishedGame").objects.filter(in_a_course)
    # This term's marks matter most.
    game_ids = games.order_by("-ended_at").values_list("pk", flat=True).iterator(BATCH)
    while batch := list(islice(game_ids, BATCH)):
        FollowUp.objects.bulk_create(FollowUp(game_id=pk, kind="marks") for pk in batch)


class Migration(migrations.Migration):
    dependencies = [("courses", "0006_exercises_and_no_flags"), ("archive", "0002_follow_ups")]

    operations = [migrations.RunPython(queue_marking, migrations.RunPython.noop)]
