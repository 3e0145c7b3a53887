from datetime import timedelta

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

CODE_LIFETIME = timedelta(days=7)


def keep_final_standings(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Groups that are over, whether finished or lapsed, go on being ranked as they were."""
    is_over = models.Q(finished_at__isnull=False) | models.Q(active_at__lt=timezone.now() - CODE_LIFETIME)
    groups = apps.get_model("groups", "Group").objects.using(editor.connection.alias)
    groups.filter(is_over).update(ranks_by_skill=False)


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0001_initial"),
        ("groups", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="group_score",
                        serialize=False,
                        to="archive.finishedgame",
                    ),
                ),
                ("by_seat", models.JSONField()),
                ("turns", models.PositiveSmallIntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="group",
            name="ranks_by_skill",
            field=models.BooleanField(db_default=True, default=True, editable=False),
        ),
        migrations.RunPython(keep_final_standings, migrations.RunPython.noop),
    ]
