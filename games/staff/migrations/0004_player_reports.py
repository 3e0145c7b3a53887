import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_presence_and_reactions"),
        ("archive", "0004_no_flags"),
        ("staff", "0003_name_logins_in_the_log"),
    ]

    operations = [
        migrations.CreateModel(
            name="PlayerReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=24)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("cheating", "Cheating or arranged play"),
                            ("name", "A bad name"),
                            ("pestering", "Pestering or spam"),
                            ("other", "Something else"),
                        ],
                        max_length=12,
                    ),
                ),
                ("details", models.TextField(blank=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="archive.finishedgame",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "default_permissions": ("view", "change"),
            },
        ),
    ]
