from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rooms", "0011_state_and_moves")]

    operations = [migrations.DeleteModel("Heartbeat")]
