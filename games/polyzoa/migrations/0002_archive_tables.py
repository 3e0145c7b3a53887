"""Copies every ended table into the archive of finished games.

It reads only stored columns and imports no rules, so no later change can alter what it writes. Each batch
commits by itself, and a run that was interrupted goes on where it stopped.
"""

import json
from hashlib import sha256
from typing import Any

from django.db import migrations, transaction
from django.db.models import Exists, OuterRef, Prefetch

BATCH = 100


def archive_tables(apps: Any, editor: Any) -> None:
    Table = apps.get_model("polyzoa", "Table")
    FinishedGame = apps.get_model("archive", "FinishedGame")
    FinishedSeat = apps.get_model("archive", "FinishedSeat")
    participants = apps.get_model("polyzoa", "Participant").objects.order_by("seat")
    cleared = apps.get_model("polyzoa", "Window").objects.filter(clearing__isnull=False).order_by("number")
    archived = Exists(FinishedGame.objects.filter(pk=OuterRef("pk")))
    tables = Table.objects.filter(~archived, ended_at__isnull=False).order_by("pk")
    tables = tables.select_related("room").prefetch_related(
        Prefetch("participants", participants, to_attr="by_seat"),
        Prefetch("windows", cleared.select_related("clearing"), to_attr="cleared"),
    )
    batch = list(tables[:BATCH])
    while batch:
        with transaction.atomic():
            FinishedGame.objects.bulk_create(FinishedGame(**table_columns(table)) for table in batch)
            FinishedSeat.objects.bulk_create(
                FinishedSeat(
                    game_id=table.pk,
                    seat=each.seat,
                    player_id=each.player_id,
                    score=each.stack - table.history[0][each.seat],
                    place=each.place,
                )
                for table in batch
                for each in table.by_seat
            )
        batch = list(tables.filter(pk__gt=batch[-1].pk)[:BATCH])


def table_columns(table: Any) -> dict[str, Any]:
    return {
        "id": table.pk,
        "game": table.game,
        "room_id": table.room_id,
        "status": table.phase,
        "ended_at": table.ended_at,
        "visibility": "players" if table.room.kind == "private" else "everyone",
        "record_json": json.dumps(record(table), ensure_ascii=False, separators=(",", ":")),
    }


def record(table: Any) -> dict[str, Any]:
    entropy = [each.entropy for each in table.by_seat]
    return {
        "format": 1,
        "game": table.game,
        "id": str(table.pk),
        "seats": [],
        "proof": {
            "commitment": table.commitment,
            "secret": table.secret,
            "entropy": entropy,
            "seed": sha256(":".join([table.secret, *entropy]).encode()).hexdigest(),
            "fingerprint": table.fingerprint,
        },
        "limits": [table.card_limit, table.table_limit],
        **({} if table.sage is None else {"sage": table.sage}),
        # The last card is turned with no window.
        "windows": [
            {**window.clearing.record, "card": card}
            for window, card in zip(table.cleared, table.cards, strict=False)
        ],
        "result": {
            "status": table.phase,
            "stacks": [each.stack for each in table.by_seat],
            "places": [each.place for each in table.by_seat] if table.phase == "finished" else None,
        },
    }


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("archive", "0001_initial"), ("polyzoa", "0001_initial")]

    operations = [migrations.RunPython(archive_tables, migrations.RunPython.noop)]
