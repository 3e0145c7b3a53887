"""Who may look at a room. Its page, its sockets and the API all ask here before they show it."""

from games.rooms.locking import no_such_room
from games.rooms.models import Room, Seat
from games.rooms.modes import mode_of
from games.rules.refusal import Refusal


def check_may_watch(code: str, player_id: int | None) -> None:
    """Whoever has or had a seat may watch, unless they were put out. The room's mode decides on the rest."""
    if not code.isalnum():
        raise no_such_room()
    # The seat comes first, because a mode's answer can take a far costlier query.
    if player_id is not None and Seat.objects.filter(room=code, player=player_id, barred=False).exists():
        return
    if not (room := Room.objects.filter(pk=code).first()):
        raise no_such_room()
    if not mode_of(room).may_watch(room, player_id):
        raise Refusal("not_invited", "This table isn't open to watchers.")
