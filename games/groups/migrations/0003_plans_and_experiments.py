from django.apps.registry import Apps
from django.db import migrations, models

import games.groups.models


def give_each_group_a_screen_key(apps: Apps, _: object) -> None:
    groups = apps.get_model("groups", "Group").objects
    for pk in list(groups.values_list("pk", flat=True)):
        groups.filter(pk=pk).update(screen_key=games.groups.models.new_screen_key())


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0002_standings_by_skill"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="asks_estimates",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="group",
            name="attended_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="group",
            name="experiment",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="group",
            name="plan",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="grouptable",
            name="condition",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="round",
            name="asks_estimates",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="experiment",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="round",
            name="step",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="group",
            name="screen_key",
            field=models.CharField(default="", editable=False, max_length=10),
        ),
        migrations.RunPython(give_each_group_a_screen_key, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="group",
            name="screen_key",
            field=models.CharField(
                default=games.groups.models.new_screen_key, editable=False, max_length=10, unique=True
            ),
        ),
    ]
