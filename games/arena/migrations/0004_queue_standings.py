"""Puts the competitions that have unranked deals on the queue of work after games."""

from typing import Any

from django.db import migrations
from django.db.models import F


def queue_standings(apps: Any, schema_editor: Any) -> None:
    FinishedGame, FollowUp = apps.get_model("archive.FinishedGame"), apps.get_model("archive.FollowUp")
    for competition in apps.get_model("arena.Competition").objects.filter(deals_ranked__lt=F("deals_played")):
        games = FinishedGame.objects.filter(room__arena_table__deal__competition=competition)
        FollowUp.objects.bulk_create(FollowUp(game=game, kind="standings") for game in games[:1])


class Migration(migrations.Migration):
    dependencies = [("arena", "0003_shared_cards"), ("archive", "0002_follow_ups")]

    operations = [
        migrations.RemoveIndex("competition", "competitions_to_rank"),
        migrations.RunPython(queue_standings, migrations.RunPython.noop),
    ]
