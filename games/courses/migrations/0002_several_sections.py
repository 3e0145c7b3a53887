from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("courses", "0001_initial")]

    operations = [migrations.AddField("student", "sections", models.JSONField(blank=True, default=list))]
