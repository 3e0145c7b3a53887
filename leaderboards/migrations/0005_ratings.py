import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_unique_email_and_barred_names"),
        ("archive", "0001_initial"),
        ("leaderboards", "0004_entry_rule"),
    ]

    operations = [
        migrations.CreateModel(
            name="RatingProgress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("replay_from", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name_plural": "rating progress",
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("value", models.FloatField(default=1500.0)),
                ("deviation", models.FloatField(default=250.0)),
                ("lots", models.PositiveIntegerField(default=0)),
                ("rated_at", models.DateTimeField(blank=True, null=True)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="accounts.player",
                    ),
                ),
                (
                    "pool",
                    models.CharField(
                        choices=[("ranked", "Ranked"), ("practice", "Practice"), ("agents", "Agents")],
                        max_length=8,
                    ),
                ),
                ("points", models.IntegerField()),
                ("listed_until", models.DateTimeField(blank=True, null=True)),
                ("last_game_id", models.UUIDField(verbose_name="last lot")),
                ("last_change", models.IntegerField(blank=True, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["pool", "-points", "player", "listed_until"], name="rating_order")
                ],
            },
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("number", models.PositiveIntegerField()),
                ("familiarity", models.FloatField()),
                ("evidence", models.JSONField()),
                ("sign", models.CharField(blank=True, max_length=12)),
                ("gained", models.BigIntegerField()),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="meetings",
                        to="archive.finishedgame",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.player"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["first", "second", "at", "number"], name="meetings_of_a_pair"),
                    models.Index(
                        condition=models.Q(("sign", ""), _negated=True),
                        fields=["at"],
                        name="suspicious_meetings",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "first", "second"), name="one_meeting_per_lot")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.FloatField(default=1500.0)),
                ("deviation", models.FloatField(default=250.0)),
                ("lots", models.PositiveIntegerField(default=0)),
                ("rated_at", models.DateTimeField(blank=True, null=True)),
                ("at", models.DateTimeField()),
                ("number", models.PositiveIntegerField()),
                ("margin", models.BigIntegerField()),
                ("change", models.IntegerField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_steps",
                        to="archive.finishedgame",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_steps",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["player", "at", "number"], name="steps_of_a_player")],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "player"), name="one_step_per_lot_and_player")
                ],
            },
        ),
    ]
