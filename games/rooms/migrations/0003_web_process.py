from typing import Any

from django.db import migrations, models


def carry_over_the_pulse(apps: Any, schema_editor: Any) -> None:
    """The old pulse says when the site went down for this upgrade, so games in play get their time back."""
    database = schema_editor.connection.alias
    for pulse in apps.get_model("rooms", "Pulse").objects.using(database).filter(source="web"):
        apps.get_model("rooms", "WebProcess").objects.using(database).create(
            id="before the upgrade", at=pulse.at, steady_since=pulse.at, heard_through=pulse.at
        )


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0002_room_mode"),
    ]

    operations = [
        migrations.CreateModel(
            name="WebProcess",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("steady_since", models.DateTimeField()),
                ("heard_through", models.DateTimeField()),
                ("pending", models.JSONField(default=dict)),
                ("players", models.JSONField(default=dict)),
            ],
        ),
        migrations.RunPython(carry_over_the_pulse, migrations.RunPython.noop),
    ]
