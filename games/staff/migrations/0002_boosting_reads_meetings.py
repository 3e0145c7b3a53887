"""Bases the report on the ratings' meetings. Its content type stays, so its permission does too."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("staff", "0001_initial"), ("leaderboards", "0005_ratings")]

    operations = [
        migrations.DeleteModel("Boosting"),
        migrations.CreateModel(
            "Boosting",
            fields=[],
            options={
                "verbose_name": "likely boosting",
                "verbose_name_plural": "likely boosting",
                "proxy": True,
                "default_permissions": ("view",),
            },
            bases=("leaderboards.meeting",),
        ),
    ]
