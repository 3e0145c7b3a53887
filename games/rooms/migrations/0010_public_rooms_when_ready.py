from typing import Any

from django.db import migrations
from django.db.models import F


def set_pace(apps: Any, schema_editor: Any) -> None:
    rooms = apps.get_model("rooms", "Room").objects.using(schema_editor.connection.alias)
    public = rooms.filter(kind="public", mode="", pace="timed").exclude(stage="ended")
    public.update(pace="when_ready", version=F("version") + 1)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0009_heartbeat")]

    operations = [migrations.RunPython(set_pace, migrations.RunPython.noop)]
