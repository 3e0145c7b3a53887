import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0010_public_rooms_when_ready")]

    operations = [
        migrations.AddField("room", "state", models.TextField(db_default="", default="", editable=False)),
        migrations.AddField(
            "room", "checkpoint", models.PositiveIntegerField(db_default=1, default=1, editable=False)
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phase", models.PositiveIntegerField()),
                ("checkpoint", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("sequence", models.PositiveIntegerField()),
                ("command", models.TextField()),
                ("at", models.DateTimeField()),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("room", "phase", "checkpoint", "seat", "sequence"), name="moves_numbered_once"
                    )
                ],
            },
        ),
    ]
