from typing import Any

from django.dispatch import receiver

from accounts.access import access_changed, player_removed
from accounts.models import Player
from games.rooms import seating
from games.rooms.live import pushes


@receiver(access_changed)
def close_sockets(player_id: int, **_: Any) -> None:
    pushes.announce(pushes.Push(room=None, player=player_id))


@receiver(player_removed)
def free_seats(player: Player, **_: Any) -> None:
    seating.leave_everywhere(player)
