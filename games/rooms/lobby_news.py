"""Tells open home pages that a room is listed differently. A new phase changes nothing that they show."""

from collections.abc import Iterable

from games.rooms.models import Room
from games.rooms.modes import mode_of
from games.rooms.news import announce_topics

LOBBY_TOPIC = "lobby"
# Those who are waiting for a game.
WAITING_TOPIC = "waiting"


def seats_topic(player_id: int) -> str:
    return f"seats:{player_id}"


def announce_listing(room: Room, player_ids: Iterable[int]) -> None:
    """`player_ids` are those seated in the room, and anyone who has just left it."""
    public = [LOBBY_TOPIC, WAITING_TOPIC] if mode_of(room).is_listed else []
    announce_topics(*map(seats_topic, player_ids), *public)
