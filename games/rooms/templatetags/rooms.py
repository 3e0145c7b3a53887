from typing import Any

from django import template

from accounts.models import Player
from games.rules.room import RoomView

register = template.Library()


@register.filter
def free_seats(room: RoomView[Any]) -> range:
    return range(room.capacity - len(room.seated))


@register.filter
def has_bots(room: RoomView[Any]) -> bool:
    return any(player.kind == Player.Kind.BOT for player in room.seated)
