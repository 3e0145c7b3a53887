"""Copies every revealed lot into the archive of finished games.

It reads only stored columns and imports no rules, so no later change can alter what it writes. Each batch
commits by itself, and a run that was interrupted goes on where it stopped.
"""

import json
from typing import Any

from django.db import migrations, transaction
from django.db.models import Exists, OuterRef

BATCH = 500


def archive_lots(apps: Any, editor: Any) -> None:
    Lot = apps.get_model("auction", "Lot")
    FinishedGame = apps.get_model("archive", "FinishedGame")
    FinishedSeat = apps.get_model("archive", "FinishedSeat")
    archived = Exists(FinishedGame.objects.filter(pk=OuterRef("pk")))
    lots = Lot.objects.filter(~archived, revealed_at__isnull=False).order_by("pk")
    lots = lots.select_related("room").prefetch_related("positions", "hands", "bids")
    batch = list(lots[:BATCH])
    while batch:
        with transaction.atomic():
            FinishedGame.objects.bulk_create(FinishedGame(**game_columns(lot)) for lot in batch)
            FinishedSeat.objects.bulk_create(
                FinishedSeat(**seat_columns(lot, hand)) for lot in batch for hand in lot.hands.all()
            )
        batch = list(lots.filter(pk__gt=batch[-1].pk)[:BATCH])


def game_columns(lot: Any) -> dict[str, Any]:
    return {
        "id": lot.pk,
        "game": "auction",
        "room_id": lot.room_id,
        "number": lot.number,
        "status": "finished",
        "pool": lot.pool,
        "ended_at": lot.revealed_at,
        "visibility": "players" if lot.room.kind == "private" else "everyone",
        "record_json": json.dumps(record(lot), ensure_ascii=False, separators=(",", ":")),
    }


def seat_columns(lot: Any, hand: Any) -> dict[str, Any]:
    won = hand.player_id == lot.winner_id
    return {
        "game_id": lot.pk,
        "seat": hand.seat,
        "player_id": hand.player_id,
        "score": lot.profit if won else 0,
        "place": 1 if won else None,
    }


def record(lot: Any) -> dict[str, Any]:
    bids = sorted(lot.bids.all(), key=lambda bid: bid.sequence)
    seats = {hand.player_id: hand.seat for hand in lot.hands.all()}
    return {
        "format": 1,
        "game": "auction",
        "id": str(lot.pk),
        "seats": [],
        "category": lot.category,
        "range": [lot.low, lot.high],
        "positions": [position(row) for row in sorted(lot.positions.all(), key=lambda row: row.index)],
        "proof": {"salt": lot.salt, "fingerprint": lot.fingerprint},
        "streets": [
            [{"seat": bid.seat, "amount": bid.amount} for bid in bids if bid.street == street]
            for street in range(1, lot.street + 1)
        ],
        "result": {
            "true_value": lot.true_value,
            "street": lot.street,
            "winner": seats.get(lot.winner_id),
            "profit": lot.profit,
        },
    }


def position(row: Any) -> dict[str, Any]:
    always = {name: getattr(row, name) for name in ("market", "side", "entry", "current", "size")}
    return always | {name: getattr(row, name) for name in ("source", "as_of") if getattr(row, name)}


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("archive", "0001_initial"), ("auction", "0003_lot_score_note")]

    operations = [migrations.RunPython(archive_lots, migrations.RunPython.noop)]
