from typing import Any

from django.db import migrations, models


def forget_the_web_servers_row(apps: Any, schema_editor: Any) -> None:
    """Migration 0003 carried it over to `WebProcess`."""
    apps.get_model("rooms.Heartbeat").objects.filter(source="web").delete()


class Migration(migrations.Migration):
    dependencies = [("rooms", "0008_fill_participation")]

    operations = [
        migrations.RenameModel("Pulse", "Heartbeat"),
        migrations.AlterField(
            "heartbeat",
            "source",
            models.CharField(
                choices=[("clock", "Clock"), ("late", "Late"), ("full", "Full")],
                max_length=5,
                primary_key=True,
                serialize=False,
            ),
        ),
        migrations.RunPython(forget_the_web_servers_row, migrations.RunPython.noop),
    ]
