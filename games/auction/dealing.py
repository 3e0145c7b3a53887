"""Chooses the next lot's cards and deals them."""

import secrets
from dataclasses import asdict
from datetime import datetime

from django.db.models import Q

from games.auction import curated, lots
from games.auction.models import CuratedLot, Hand, Lot, Position, Series
from games.markets.catalogue import deal_lot
from games.rooms.models import Room, Seat
from games.rooms.modes import mode_of
from games.rules.auction import lot as rules

SALT_BYTES = 32

_random = secrets.SystemRandom()


def deal(room: Room, seats: list[Seat], number: int, now: datetime) -> Lot:
    lot = Lot(
        room=room,
        number=number,
        series_id=room.options.get("series"),
        pool=mode_of(room).pool(room),
        salt=secrets.token_hex(SALT_BYTES),
        dealt_at=now,
        first_phase=room.phase + 1,
    )
    cards = _series_cards(lot) or _curated_cards(lot) or deal_lot(_random)
    lot.category, lot.low, lot.high = cards.category, cards.low, cards.high
    lot.fingerprint = rules.fingerprint(str(lot.pk), lot.salt, cards)
    lot.save(force_insert=True)
    Position.objects.bulk_create(
        Position(lot=lot, index=index, **asdict(position)) for index, position in enumerate(cards.positions)
    )
    Hand.objects.bulk_create(
        Hand(lot=lot, seat=index, player_id=seat.player_id) for index, seat in enumerate(seats)
    )
    room.seats.filter(seated=True).update(dealt_in=Q(pk__in=[seat.pk for seat in seats]))
    return lot


def _series_cards(lot: Lot) -> rules.Lot | None:
    if lot.series_id is None:
        return None
    # Locked, so that tables which deal at the same moment agree on who went first.
    series = Series.objects.select_for_update(no_key=True).get(pk=lot.series_id)
    twin = series.lots.filter(number=lot.number).first()
    return lots.cards_of(twin) if twin else None


def _curated_cards(lot: Lot) -> rules.Lot | None:
    if lot.pool or not lot.room.options.get("curated"):
        return None
    people = [seat.player_id for seat in lot.room.seated() if not seat.strategy]
    seen = CuratedLot.objects.filter(seen_by__in=people).values("cards_key")
    unseen = CuratedLot.objects.filter(is_active=True).exclude(cards_key__in=seen)
    # Locked, so that staff can't change it between the reading of its range and of its cards.
    lot.curated = unseen.select_for_update(no_key=True).order_by("?").first()
    if lot.curated is None:
        return None
    curated.note_shown(lot.room, lot.curated)
    positions = [row.as_position() for row in lot.curated.positions.all()]
    _random.shuffle(positions)
    return rules.Lot(lot.curated.category, lot.curated.low, lot.curated.high, tuple(positions))
