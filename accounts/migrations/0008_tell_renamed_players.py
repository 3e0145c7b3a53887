import re
from typing import Any

from django.db import migrations, models

from accounts.lookalikes import skeleton


def recover_barred_names(apps: Any, schema_editor: Any) -> None:
    """Only their keys were kept, but the staff's log has each name as it was written."""
    bars = apps.get_model("accounts.BarredName").objects
    lines = apps.get_model("admin.LogEntry").objects.filter(
        content_type__model="player", change_message__startswith="Renamed from “"
    )
    for player_id, message in lines.values_list("object_id", "change_message").iterator():
        if found := re.match("Renamed from “(.{1,24}?)” to “", message):
            bars.filter(player=player_id, name_key=skeleton(found[1])).update(name=found[1])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_refold_names"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [
        migrations.AddField(
            "barredname", "name", models.CharField(blank=True, db_default="", default="", max_length=24)
        ),
        migrations.AddField(
            "player", "notice", models.TextField(blank=True, db_default="", default="", editable=False)
        ),
        migrations.RunPython(recover_barred_names, migrations.RunPython.noop),
    ]
