"""Gives each room with a lot in play its state, and moves the time of every bid into the log of moves."""

import json
from typing import Any

from django.db import migrations, transaction
from django.db.models import F

BATCH = 500
POSITION_KEYS = ("market", "side", "entry", "current", "size", "source", "as_of")


def store_states(apps: Any, schema_editor: object) -> None:
    """Each room commits by itself, so a run that is interrupted carries on where it stopped."""
    live = apps.get_model("auction", "Lot").objects.filter(revealed_at=None, room__state="").order_by("pk")
    while lots := list(live.select_related("room").prefetch_related("positions", "hands", "bids")[:BATCH]):
        for lot in lots:
            with transaction.atomic():
                lot.room.state = json.dumps(_play_of(lot))
                lot.room.save(update_fields=["state"])
                # They are in the state now, and are stored again at the reveal.
                lot.estimates.all().delete()


def _play_of(lot: Any) -> dict[str, Any]:
    options = lot.room.options
    lineup = [hand.player_id for hand in sorted(lot.hands.all(), key=lambda hand: hand.seat)]
    positions = sorted(lot.positions.all(), key=lambda position: position.index)
    bids = sorted(lot.bids.all(), key=lambda bid: bid.sequence)
    *closed, standing = (
        [{"seat": bid.seat, "amount": bid.amount} for bid in bids if bid.street == street]
        for street in range(1, lot.street + 1)
    )
    cards = [{key: getattr(position, key) for key in POSITION_KEYS} for position in positions]
    bots = lot.room.seats.filter(dealt_in=True, player__in=lineup).exclude(strategy="")
    estimates = list(lot.estimates.values_list("street", "seat", "amount"))
    return {
        "format": 1,
        "state": {
            "auction": {
                "id": str(lot.pk),
                "salt": lot.salt,
                "fingerprint": lot.fingerprint,
                "lot": {"category": lot.category, "low": lot.low, "high": lot.high, "positions": cards},
                "seats": len(lineup),
                "closed": closed,
                "standing": standing,
            },
            "estimates": estimates if options.get("estimates") else None,
            "shows_coach": bool(options.get("coach")),
        },
        "lineup": lineup,
        "round": lot.number,
        "notices": ["A lot put together by our staff."] if lot.curated_id else [],
        "bots": {lineup.index(seat.player_id): seat.strategy for seat in bots},
    }


def log_bids(apps: Any, schema_editor: object) -> None:
    """Staff see when each bid was placed. No room is ever at checkpoint 0, so these are never played again."""
    moves = apps.get_model("rooms", "Move")
    bids = apps.get_model("auction", "Bid").objects.order_by("pk")
    columns = ("pk", "lot__room", F("lot__first_phase") + F("street") - 1, "seat", "amount", "placed_at")
    last = 0
    while rows := list(bids.filter(pk__gt=last).values_list(*columns)[: 10 * BATCH]):
        logged = (
            moves(
                room_id=room,
                phase=phase,
                checkpoint=0,
                seat=seat,
                sequence=1,
                command=json.dumps({"amount": amount, "type": "bid"}),
                at=at,
            )
            for _, room, phase, seat, amount, at in rows
        )
        moves.objects.bulk_create(logged, ignore_conflicts=True)
        last = rows[-1][0]


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("auction", "0006_curated_cards_key"), ("rooms", "0011_state_and_moves")]

    operations = [migrations.RunPython(store_states), migrations.RunPython(log_bids)]
