"""A finished lot's cards, players and bids are all in its record."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("auction", "0007_lots_into_states"), ("staff", "0002_boosting_reads_meetings")]

    operations = [
        migrations.DeleteModel("Bid"),
        migrations.DeleteModel("Hand"),
        migrations.DeleteModel("Position"),
    ]
