from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_submission"),
        ("leaderboards", "0005_ratings"),
    ]

    operations = [
        migrations.CreateModel(
            name="RatingCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("players", models.IntegerField()),
            ],
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["listed_until"], name="ratings_by_lapse"),
        ),
        migrations.AddConstraint(
            model_name="ratingcount",
            constraint=models.UniqueConstraint(fields=("pool", "points"), name="one_count_per_rating"),
        ),
    ]
