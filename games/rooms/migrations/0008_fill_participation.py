from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    """Earlier turns were not counted, so whoever made a move is taken to have been there for all of them."""
    rooms = apps.get_model("rooms", "Room").objects.using(schema_editor.connection.alias)
    seats = apps.get_model("rooms", "Seat").objects.using(schema_editor.connection.alias)
    rooms.filter(phase__gt=0).update(turns=(F("phase") + 1) / 2)
    room = rooms.filter(pk=OuterRef("room"))
    seats.filter(Q(dealt_in=True) | Q(rounds__gt=0), never_moved=False, acted_phase__gt=0).update(
        turns_present=Subquery(room.values("turns"))
    )
    seats.filter(dealt_in=True).update(shown_phase=Subquery(room.values("phase")))
    rooms.filter(mode="").exclude(group_url="").update(mode="group")


class Migration(migrations.Migration):
    dependencies = [("rooms", "0007_participation")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
