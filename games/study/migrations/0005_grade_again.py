"""Reviews written so far hold no skill or gift, so they count as an older grader's and are graded again."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q

BATCH = 1000


def queue_grading(apps: Any, schema_editor: Any) -> None:
    Review, FollowUp = apps.get_model("study.Review"), apps.get_model("archive.FollowUp")
    Review.objects.update(version=0)
    wanted = Q(room__audience="people") | Exists(Review.objects.filter(finished=OuterRef("pk")))
    games = apps.get_model("archive.FinishedGame").objects.filter(wanted)
    # Players look at their latest games first.
    game_ids = games.order_by("-ended_at").values_list("pk", flat=True).iterator(BATCH)
    while batch := list(islice(game_ids, BATCH)):
        FollowUp.objects.bulk_create(FollowUp(game_id=pk, kind="late grades") for pk in batch)


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0004_skill_in_reviews"),
        ("archive", "0002_follow_ups"),
        ("auction", "0004_archive_lots"),
        ("polyzoa", "0002_archive_tables"),
    ]

    operations = [migrations.RunPython(queue_grading, migrations.RunPython.noop)]
