"""Queues the latest games of each person that have not yet been searched for mistakes."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Window
from django.db.models.functions import RowNumber

BATCH = 1000
# As many as a visit to the trainer used to read.
GAMES_A_PLAYER = 20


def queue_searches(apps: Any, schema_editor: Any) -> None:
    FollowUp = apps.get_model("archive.FollowUp")
    searched = apps.get_model("study.Review").objects.filter(
        finished=OuterRef("game"), seat=OuterRef("seat"), pk__lte=F("player__trainee__last_review_searched")
    )
    seats = (
        apps.get_model("archive.FinishedSeat")
        .objects.filter(player__kind="person", player__anonymised_at=None)
        .annotate(age=Window(RowNumber(), partition_by="player", order_by="-game__ended_at"))
        .filter(age__lte=GAMES_A_PLAYER)
    )
    unsearched = seats.model.objects.filter(pk__in=seats.values("pk")).exclude(Exists(searched))
    games = apps.get_model("archive.FinishedGame").objects.filter(pk__in=unsearched.values("game"))
    game_ids = games.order_by("ended_at").values_list("pk", flat=True).iterator(BATCH)
    while batch := list(islice(game_ids, BATCH)):
        FollowUp.objects.bulk_create(FollowUp(game_id=pk, kind="mistakes") for pk in batch)


class Migration(migrations.Migration):
    dependencies = [("training", "0001_initial"), ("study", "0005_grade_again")]

    operations = [migrations.RunPython(queue_searches, migrations.RunPython.noop)]
