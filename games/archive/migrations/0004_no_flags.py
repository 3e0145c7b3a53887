from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0003_took_part"),
        # These two put the flagged games on the queue.
        ("leaderboards", "0007_queue_unrated_lots"),
        ("study", "0005_grade_again"),
    ]

    operations = [
        migrations.RemoveIndex("finishedgame", "games_to_rate"),
        migrations.RemoveIndex("finishedgame", "games_to_grade"),
        migrations.RemoveField("finishedgame", "needs_rating"),
        migrations.RemoveField("finishedgame", "needs_grading"),
    ]
