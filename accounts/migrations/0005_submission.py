from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_unique_email_and_barred_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("browser", models.CharField(max_length=64)),
                ("browser_after", models.CharField(blank=True, max_length=64)),
                ("answer", models.BinaryField(null=True)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
    ]
