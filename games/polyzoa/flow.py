"""A table's life from its start. Each public function is one step, taken under the room's lock."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.conf import settings

from accounts.players import bot_player
from games.dealer import dealing
from games.polyzoa import archiving, incidents, tables
from games.polyzoa.models import Clearing, Participant, Table, Window
from games.polyzoa.tables import Stored
from games.polyzoa.tickets import SAGE
from games.polyzoa.variant import Variant
from games.rooms import phases
from games.rooms.models import Room
from games.rooms.modes import mode_of
from games.rooms.seating import seat_player
from games.rules.polyzoa import table as rules
from games.rules.polyzoa.deck import only_wilds_left

# A first game's clock is held for this many windows, unless the player dismisses the hints sooner.
HINTED_WINDOWS = 3
# Breakers that no table can trip. A void would reveal a seed that other tables are still playing.
OUT_OF_REACH = (10**9, 10**9)


def start(variant: Variant[Any], room: Room, now: datetime) -> None:
    """Fix the seats and the breakers, shuffle, and open the first window."""
    row = Table.objects.get(room=room)
    seats = room.seated()
    seats += [seat_player(room, bot_player(name), key) for key, name in variant.house_bots(room).items()]
    room.seats.filter(seated=True).update(dealt_in=True)
    sent = dict(row.participants.values_list("player_id", "entropy"))
    row.participants.all().delete()
    participants = Participant.objects.bulk_create(
        Participant(table=row, player_id=seat.player_id, seat=number, entropy=sent.get(seat.player_id, ""))
        for number, seat in enumerate(seats)
    )
    row.fingerprint = dealing.shuffle(row.pk, [participant.entropy for participant in participants])
    is_duplicate = mode_of(room).is_duplicate
    row.card_limit, row.table_limit = OUT_OF_REACH if is_duplicate else settings.POLYZOA_BREAKERS[row.game]
    row.sage = next((number for number, seat in enumerate(seats) if seat.strategy == SAGE), None)
    row.phase, row.started_at = Table.Phase.WINDOW, now
    stored = tables.read(row)
    stored.save(stored.table, "fingerprint", "card_limit", "table_limit", "sage", "started_at")
    _open_window(variant, room, stored, now)


def lock_window(variant: Variant[Any], room: Room, stored: Stored, now: datetime) -> None:
    """Write the clearing record. The card is left to the next step, so that this one commits first."""
    table, record = variant.lock(stored)
    key = stored.key(table.window)
    Clearing.objects.create(window_id=key, record=record, cleared_at=now, room_version=room.version)
    stored.save(table)
    phases.lock(room, now)


def turn_card(variant: Variant[Any], room: Room, stored: Stored, now: datetime) -> None:
    clearing = tables.clearing_of(stored.key(stored.table.window))
    table = variant.settle(stored, dealing.release(stored.row.pk, clearing, now))
    if table.ended:
        _end(variant, room, stored, table, now)
    else:
        stored.save(table)
        phases.open_review(room, now, rules.REVIEW_SECONDS)


def end_review(variant: Variant[Any], room: Room, stored: Stored, now: datetime) -> None:
    table = rules.end_review(stored.table)
    if table.ended:
        _end(variant, room, stored, table, now)
    else:
        room.hinted = room.hinted and table.window <= HINTED_WINDOWS
        stored.save(table)
        _open_window(variant, room, stored, now)


def close(variant: Variant[Any], room: Room, stored: Stored, now: datetime) -> None:
    """Stop early. Closing is no way out of a window that has locked, or of a result that is already known."""
    if stored.table.phase == "locked":
        turn_card(variant, room, stored, now)
    if stored.table.ended:
        return
    if len(stored.table.cards) == rules.WINDOWS:
        end_review(variant, room, stored, now)
        return
    variant.undo_since_last_card(stored)
    stored.row.windows.filter(number__gt=len(stored.table.cards)).delete()
    _end(variant, room, stored, rules.close(stored.table), now)


def _open_window(variant: Variant[Any], room: Room, stored: Stored, now: datetime) -> None:
    row, window = stored.row, stored.table.window
    board = variant.post_board(stored, room.options.get(tables.SAME_DEAL_AS, stored.table.id))
    Window.objects.create(id=stored.key(window), table=row, number=window, board=board, opened_at=now)
    phases.open_for_actions(room, now, dealing.lock_delay(row.pk, window))
    if only_wilds_left(stored.table.cards):
        lock_window(variant, room, stored, now)
    elif bots := [seat for seat in phases.in_play(room) if seat.strategy]:
        state = variant.restore(stored)
        for bot in bots:
            seat = stored.lineup.index(bot.player_id)
            variant.act(stored, seat, variant.strategies[bot.strategy](variant.view(state, seat)))


def _end(variant: Variant[Any], room: Room, stored: Stored, table: rules.Table, now: datetime) -> None:
    row = stored.row
    table = rules.with_secret(table, dealing.reveal(row.pk, now))
    whole = variant.restore(replace(stored, table=table), whole=True)
    house = variant.house_result(whole)
    row.ended_at, row.house_result, row.house_expected = now, house.actual, float(house.expected)
    stored.save(table, "ended_at", "house_result", "house_expected")
    places = table.places
    for seat, stack in enumerate(table.stacks):
        row.participants.filter(seat=seat).update(stack=stack, place=places and places[seat], ended_at=now)
    archiving.archive_table(room, stored, now)
    if table.phase == "void":
        incidents.open_incident(row, variant.trip(whole), now)
    phases.end(room, now)
