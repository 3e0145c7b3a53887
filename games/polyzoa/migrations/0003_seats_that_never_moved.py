from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def mark(apps: Any, schema_editor: Any) -> None:
    idle = apps.get_model("rooms", "Seat").objects.filter(
        room__finished_games=OuterRef("game"), player=OuterRef("player"), strategy="", acted_phase=0
    )
    seats = apps.get_model("archive", "FinishedSeat").objects.using(schema_editor.connection.alias)
    seats.filter(Exists(idle), game__game__in=["books", "tickets"], player__kind="person").update(
        took_part=False
    )


class Migration(migrations.Migration):
    dependencies = [("polyzoa", "0002_archive_tables"), ("archive", "0003_took_part")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
