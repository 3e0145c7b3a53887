from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("study", "0003_appraisal_gift")]

    operations = [
        migrations.AddField("review", "skill", models.BigIntegerField(default=0)),
        migrations.AddField("review", "gift", models.BigIntegerField(default=0)),
        # Its figures are worked out again from the records, by the grading that the next migration queues.
        migrations.DeleteModel("Appraisal"),
    ]
