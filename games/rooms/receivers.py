from typing import Any

from django.dispatch import receiver

from accounts.access import access_changed
from games.rooms.live import pushes


@receiver(access_changed)
def close_sockets(player_id: int, **_: Any) -> None:
    pushes.announce(pushes.Push(room=None, player=player_id))
