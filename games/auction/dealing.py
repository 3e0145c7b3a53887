"""Chooses the next lot's cards and deals them."""

import secrets
from datetime import datetime

from games.archive.models import FinishedGame
from games.auction import curated
from games.auction.archiving import as_recorded
from games.auction.models import CuratedLot, Lot, Series
from games.auction.state import LotInPlay
from games.markets.catalogue import deal_lot
from games.rooms import states
from games.rooms.models import Room, Seat
from games.rooms.modes import mode_of
from games.rooms.play import Play
from games.rules.auction import lot as rules
from games.rules.auction.bidding import Auction

SALT_BYTES = 32

_random = secrets.SystemRandom()


def deal(room: Room, seats: list[Seat], number: int, now: datetime) -> Play[LotInPlay]:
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
    hands = room.capacity if mode_of(room).is_anytime else len(seats)
    auction = Auction(str(lot.pk), lot.salt, lot.fingerprint, cards, hands)
    return Play(
        LotInPlay(auction, () if room.options.get("estimates") else None, bool(room.options.get("coach"))),
        lineup=tuple(seat.player_id for seat in seats),
        round=number,
        notices=notices(lot),
        bots={index: seat.strategy for index, seat in enumerate(seats) if seat.strategy},
    )


def notices(lot: Lot) -> tuple[str, ...]:
    if lot.score_note:
        return (lot.score_note,)
    if lot.curated_id:
        return ("A lot put together by our staff.",)
    if lot.room.options.get("curated"):
        return ("No curated lot is new to everyone here, so this one was freshly made.",)
    return ()


def _series_cards(lot: Lot) -> rules.Lot | None:
    if lot.series_id is None:
        return None
    # Locked, so that tables which deal at the same moment agree on who went first.
    series = Series.objects.select_for_update(no_key=True).get(pk=lot.series_id)
    twins = series.lots.filter(number=lot.number).values_list("pk", "revealed_at", "room__state")
    for twin_id, revealed_at, state in twins[:1]:
        if revealed_at:
            return as_recorded(FinishedGame.objects.with_players().get(pk=twin_id).record).lot
        in_play: LotInPlay = states.decode(lot.room.game, state).state
        return in_play.auction.lot
    return None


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
