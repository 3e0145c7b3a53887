"""Has the last 30 days' lots rated again, which opens the boosting report's entries for them."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def queue_replay(apps: Any, schema_editor: Any) -> None:
    recent = apps.get_model("leaderboards.Meeting").objects.filter(at__gt=timezone.now() - timedelta(days=30))
    if first := recent.order_by("at").first():
        progress = apps.get_model("leaderboards.RatingProgress").objects.get_or_create(pk=1)[0]
        if progress.replay_from is None:
            apps.get_model("archive.FollowUp").objects.create(game_id=first.game_id, kind="rating replay")
        progress.replay_from = min(first.at, progress.replay_from or first.at)
        progress.save()


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0011_suspicions"), ("archive", "0004_no_flags")]

    operations = [migrations.RunPython(queue_replay, migrations.RunPython.noop)]
