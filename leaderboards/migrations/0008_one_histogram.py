"""Moves the ratings' head counts into the table that holds the boards'."""

from typing import Any

from django.db import migrations, models


def count_ratings(apps: Any, schema_editor: Any) -> None:
    Band = apps.get_model("leaderboards.Band")
    listed = apps.get_model("leaderboards.Rating").objects.exclude(listed_until=None)
    Band.objects.bulk_create(
        Band(figure="points", pool=pool, period=0, floor=points, players=players)
        for pool, points, players in listed.values_list("pool", "points").annotate(models.Count("pk"))
    )


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0007_queue_unrated_lots")]

    operations = [
        migrations.RemoveConstraint("band", "one_count_per_band"),
        migrations.AddField(
            "band", "figure", models.CharField(default="profit", max_length=8), preserve_default=False
        ),
        migrations.AddConstraint(
            "band",
            models.UniqueConstraint(fields=("figure", "pool", "period", "floor"), name="one_count_per_band"),
        ),
        migrations.RunPython(count_ratings),
        migrations.DeleteModel("RatingCount"),
    ]
