from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("study", "0002_reviews")]

    operations = [migrations.AddField("appraisal", "gift", models.BigIntegerField(null=True))]
