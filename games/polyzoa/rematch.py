"""A new table for the people who have just finished one."""

from accounts.models import Player
from games.rooms import lifecycle, seating
from games.rooms.locking import locked
from games.rooms.models import Kind, Room, Stage
from games.rooms.modes import mode_of
from games.rules.refusal import Refusal

OPTION = "rematch"
OFFER = "One of the players has opened a rematch."


def rematch(code: str, player: Player) -> Room:
    """The first to ask opens a private table with the same settings, and the rest are seated at that one."""
    with locked(code) as room:
        if room.stage != Stage.ENDED or not mode_of(room).has_rematch:
            raise Refusal("no_rematch", "A rematch follows a table that has ended, outside a group.")
        if not room.seats.filter(player=player, dealt_in=True).exists():
            raise Refusal("not_seated", "A rematch is for those who played at this table.")
        if mode_of(room).is_solo:
            return lifecycle.practise(room.game, player)
        sequel = Room.objects.filter(pk=room.options.get(OPTION)).exclude(stage=Stage.ENDED).first()
        if sequel:
            return seating.join(sequel.code, player)
        sequel = lifecycle.create_room(
            room.game,
            Kind.PRIVATE,
            player,
            pace=room.pace,
            clock_seconds=room.clock_seconds,
            capacity=room.capacity,
        )
        room.options = {**room.options, OPTION: sequel.code}
        return sequel


def notices(room: Room) -> tuple[str, ...]:
    """Never the new table's code, which would invite this one's watchers."""
    return (OFFER,) if OPTION in room.options else ()
