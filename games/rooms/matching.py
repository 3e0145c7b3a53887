"""Which public room quick join tries first."""

from collections import defaultdict
from statistics import fmean

from django.db.models import QuerySet

from accounts.models import Player
from games.rooms.game import game_named
from games.rooms.models import Room, Seat, Stage

ROOMS_COMPARED = 50
# Rooms whose ratings are about equally near keep the order that they came in.
NEAR_POINTS = 100


def best_first(open_rooms: QuerySet[Room], player: Player) -> list[Room]:
    """Rooms where someone is waiting for a game, whatever their rating, and then those of nearest rating."""
    rooms = list(open_rooms[:ROOMS_COMPARED])
    if len(rooms) < 2:
        return rooms
    seated = list(Seat.objects.filter(room__in=rooms, seated=True).values_list("room", "player"))
    ratings = game_named(rooms[0].game).ratings(rooms[0], None, {player.pk, *(pk for _, pk in seated)})
    if not ratings:
        return rooms
    gaps = defaultdict(list)
    for code, player_id in seated:
        gaps[code].append(abs(ratings[player_id].points - ratings[player.pk].points))
    return sorted(
        rooms, key=lambda room: (room.stage != Stage.WAITING, fmean(gaps[room.code] or [0]) // NEAR_POINTS)
    )
