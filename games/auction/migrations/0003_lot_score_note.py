from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

NOTE_IN_VERSION_0_1 = (
    "This gain doesn't count for the leaderboards: no rival bid the bottom of the range, "
    "and the winner has already had ten such lots today."
)


def keep_earlier_notes(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    lots = apps.get_model("auction", "Lot").objects.using(editor.connection.alias)
    lots.filter(counted=False).update(score_note=NOTE_IN_VERSION_0_1)


class Migration(migrations.Migration):
    dependencies = [
        ("auction", "0002_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="lot",
            name="score_note",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.RunPython(keep_earlier_notes, migrations.RunPython.noop),
    ]
