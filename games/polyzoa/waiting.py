"""A table before it starts: the commitment, the players' entropy, and when play begins."""

from datetime import datetime

from django.conf import settings

from games.dealer import dealing
from games.polyzoa.models import Participant, Table
from games.polyzoa.variant import SAME_DEAL_AS
from games.rooms import phases
from games.rooms.models import Room, Seat, Stage
from games.rooms.modes import mode_of
from games.rooms.presence import PAGE_STARTS_GAME
from games.rules.polyzoa.proof import check_entropy
from games.rules.refusal import Refusal

# Time for the last to sit down to see the commitment and answer it.
ENTROPY_SECONDS = 2
# A solo table starts on its player's entropy. On a slow network, their page can take this long to send it.
PAGE_SECONDS = 30


def create_table(room: Room, now: datetime) -> None:
    table = Table(room=room, game=room.game)
    table.card_limit, table.table_limit = settings.POLYZOA_BREAKERS[room.game]
    table.commitment = dealing.commit(table.pk, same_as=room.options.get(SAME_DEAL_AS))
    table.save(force_insert=True)
    phases.wait(room, now)


def seats_changed(room: Room, now: datetime) -> None:
    mode = mode_of(room)
    if not mode.waits_for_players:
        return
    seats = room.here()
    seconds = mode.seconds_to_start(room, seats) if seats else None
    for_entropy = PAGE_SECONDS if PAGE_STARTS_GAME in room.options else ENTROPY_SECONDS
    phases.start_within(room, now, None if seconds is None else max(seconds, for_entropy))


def take_entropy(room: Room, seat: Seat, entropy: str, now: datetime) -> None:
    if room.stage != Stage.WAITING:
        raise Refusal("already_started", "The deck has been shuffled, so it is too late for entropy.")
    check_entropy(entropy)
    table = Table.objects.get(room=room)
    # The first stands, since the device that sent it will look for it in the record.
    sent, _ = Participant.objects.get_or_create(
        table=table, player_id=seat.player_id, defaults={"entropy": entropy}
    )
    if sent.entropy != entropy:
        raise Refusal("bad_entropy", "This table already has other entropy from you, and that stands.")
    if mode_of(room).is_solo:
        phases.start_within(room, now, 0)


def discard_table(room: Room) -> None:
    """A table that never started has nothing to prove, and leaves no record."""
    table = Table.objects.get(room=room)
    dealing.discard(table.pk)
    table.delete()
