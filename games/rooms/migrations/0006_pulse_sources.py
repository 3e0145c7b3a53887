from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rooms", "0005_seats_that_never_moved"),
    ]

    operations = [
        migrations.AlterField(
            model_name="pulse",
            name="source",
            field=models.CharField(
                choices=[("web", "Web"), ("clock", "Clock"), ("late", "Late"), ("full", "Full")],
                max_length=5,
                primary_key=True,
                serialize=False,
            ),
        ),
    ]
