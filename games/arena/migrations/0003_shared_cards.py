from django.apps.registry import Apps
from django.db import migrations, models


def note_what_was_shared(apps: Apps, schema_editor: object) -> None:
    """Every deal so far was shared. From now on, one in play goes on sharing only if it is a course's."""
    competitions = apps.get_model("arena", "Competition").objects
    in_a_course = models.Q(status="running", course__isnull=False)
    competitions.filter(models.Q(status="finished") | in_a_course).update(shares_private_cards=True)


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0002_failed_deals"),
    ]

    operations = [
        migrations.AddField(
            model_name="competition",
            name="shares_private_cards",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.RunPython(note_what_was_shared, migrations.RunPython.noop),
    ]
