from typing import Any

from django.db import migrations
from django.db.models import Q


def mark(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("rooms", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(Q(dealt_in=True) | Q(rounds__gt=0), acted_phase=0, strategy="").update(never_moved=True)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0004_presence")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
