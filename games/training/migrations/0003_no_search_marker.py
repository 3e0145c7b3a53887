from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("training", "0002_queue_unsearched_games")]

    operations = [migrations.RemoveField("trainee", "last_review_searched")]
