"""A table's life from its start. Each public function is one step, taken under the room's lock."""

from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings

from accounts.players import bot_player
from games.dealer import dealing
from games.dealer.keys import window_key
from games.polyzoa import archiving, incidents
from games.polyzoa.models import Clearing, Participant, Table
from games.polyzoa.variant import SAGE, SAME_DEAL_AS, Variant
from games.rooms import phases, states
from games.rooms.models import Room
from games.rooms.modes import mode_of
from games.rooms.play import Play
from games.rooms.seating import seat_player
from games.rules.polyzoa import table as rules
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.proof import Proof

# A first game's clock is held for this many windows, unless the player dismisses the hints sooner.
HINTED_WINDOWS = 3
# Breakers that no table can trip. A void would reveal a seed that other tables are still playing.
OUT_OF_REACH = (10**9, 10**9)


def start(game: Variant[Any], room: Room, now: datetime) -> None:
    """Fix the seats and the breakers, shuffle, and open the first window."""
    row = Table.objects.get(room=room)
    seats = room.seated()
    seats += [seat_player(room, bot_player(name), key) for key, name in game.house_bots(room).items()]
    room.seats.filter(seated=True).update(dealt_in=True)
    sent = dict(row.participants.values_list("player_id", "entropy"))
    entropy = tuple(sent.get(seat.player_id, "") for seat in seats)
    row.participants.all().delete()
    Participant.objects.bulk_create(
        Participant(table=row, player_id=seat.player_id, seat=number, entropy=entropy[number])
        for number, seat in enumerate(seats)
    )
    row.fingerprint = dealing.shuffle(row.pk, entropy)
    is_duplicate = mode_of(room).is_duplicate
    row.card_limit, row.table_limit = OUT_OF_REACH if is_duplicate else settings.POLYZOA_BREAKERS[row.game]
    row.sage = next((number for number, seat in enumerate(seats) if seat.strategy == SAGE), None)
    row.phase, row.started_at = Table.Phase.PLAYING, now
    row.save()
    state = game.before_play(new_table(row, entropy))
    bots = {number: seat.strategy for number, seat in enumerate(seats) if seat.strategy}
    _open_window(game, room, Play(state, tuple(seat.player_id for seat in seats), bots=bots), state, now)


def new_table(row: Table, entropy: tuple[str, ...]) -> rules.Table:
    proof = Proof(row.commitment, entropy, row.fingerprint)
    return rules.new_table(str(row.pk), proof, Limits(row.card_limit, row.table_limit), row.sage)


def lock_window(game: Variant[Any], room: Room, play: Play[Any], now: datetime) -> None:
    """Write the clearing record. The card is left to the next step, so that this one commits first."""
    locked, record = game.lock(play.state)
    Clearing.objects.create(key=_key(locked.table), record=record, cleared_at=now, room_version=room.version)
    states.put(room, replace(play, state=locked))
    phases.lock(room, now)


def turn_card(game: Variant[Any], room: Room, play: Play[Any], now: datetime) -> None:
    table = play.state.table
    card = dealing.release(UUID(table.id), _key(table), room.version, now)
    turned = replace(play, state=game.rules.turn_card(play.state, card))
    if game.rules.is_over(turned.state):
        _end(game, room, turned.lineup, turned.state.table, now)
    else:
        states.put(room, turned)
        phases.open_review(room, now, rules.REVIEW_SECONDS)


def end_review(game: Variant[Any], room: Room, play: Play[Any], now: datetime) -> None:
    state = game.rules.open_turn(play.state)
    if game.rules.is_over(state):
        _end(game, room, play.lineup, state.table, now)
    else:
        room.hinted = room.hinted and state.table.window <= HINTED_WINDOWS
        _open_window(game, room, play, state, now)


def close(game: Variant[Any], room: Room, now: datetime) -> None:
    """Stop early. Closing is no way out of a window that has locked, or of a result that is already known."""
    if (play := states.play_in(room)).state.table.phase == "locked":
        turn_card(game, room, play, now)
    if not room.state:
        return  # That card made the table void.
    play = states.play_in(room)
    if len(play.state.table.cards) == rules.WINDOWS:
        end_review(game, room, play, now)
    else:
        _end(game, room, play.lineup, rules.close(play.state.table), now)


def _open_window(game: Variant[Any], room: Room, before: Play[Any], opened: Any, now: datetime) -> None:
    table = opened.table
    play = replace(
        before, state=game.with_board(opened, before.state, room.options.get(SAME_DEAL_AS, table.id))
    )
    phases.open_for_actions(room, now, dealing.lock_delay(UUID(table.id), table.window))
    if game.rules.takes_moves(play.state):
        states.put(room, states.with_bots_moves(game, play))
    else:
        lock_window(game, room, play, now)


def _end(game: Variant[Any], room: Room, lineup: tuple[int, ...], table: rules.Table, now: datetime) -> None:
    row = Table.objects.get(pk=table.id)
    table = rules.with_secret(table, dealing.reveal(row.pk, now))
    whole = game.as_recorded(archiving.archive_table(room, table, lineup, now))
    house = game.house_result(whole)
    row.phase, row.secret, row.cards, row.history = (
        table.phase,
        table.proof.secret or "",
        table.cards,
        table.history,
    )
    row.ended_at, row.house_result, row.house_expected = now, house.actual, float(house.expected)
    row.save()
    places = table.places
    for seat, stack in enumerate(table.stacks):
        row.participants.filter(seat=seat).update(stack=stack, place=places and places[seat], ended_at=now)
    if table.phase == "void":
        incidents.open_incident(row, game.trip(whole), now)
    states.put(room, None)
    phases.end(room, now)


def _key(table: rules.Table) -> str:
    return window_key(UUID(table.id), table.window)
