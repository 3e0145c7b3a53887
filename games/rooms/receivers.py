from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from accounts.access import access_changed, guest_logged_in, player_removed, player_renamed
from accounts.locking import tie_finder
from accounts.models import Player
from games.notices.telling import count_changed
from games.rooms import rematch, seating
from games.rooms.handover import hand_over
from games.rooms.lobby_news import announce_listing
from games.rooms.locking import locked
from games.rooms.models import Room, Stage
from games.rooms.modes import keys_that_hide_rivals
from games.rooms.news import Push, access_topic, announce, notices_topic, stage_changed


@tie_finder
def live_rooms_of(players: QuerySet[Player]) -> QuerySet[Room]:
    return Room.objects.filter(seats__player__in=players).exclude(stage=Stage.ENDED)


@receiver(access_changed)
def close_sockets(player_id: int, **_: Any) -> None:
    announce(Push(room=None, player=player_id), Push(room=None, topic=access_topic(player_id)))


@receiver(count_changed)
def show_count_of_notices(player_ids: list[int], **_: Any) -> None:
    announce(*(Push(room=None, topic=notices_topic(player_id)) for player_id in player_ids))


@receiver(player_removed)
def free_seats(player: Player, **_: Any) -> None:
    seating.leave_everywhere(player)


@receiver(guest_logged_in)
def move_seats(guest: Player, player: Player, **_: Any) -> None:
    hand_over(guest, player)


@receiver(player_renamed)
def show_new_name(player: Player, **_: Any) -> None:
    seats = player.seats.filter(Q(seated=True) | Q(dealt_in=True)).exclude(room__stage=Stage.ENDED)
    for code in seats.exclude(room__mode__in=keys_that_hide_rivals()).values_list("room_id", flat=True):
        with locked(code) as room:
            room.mark_changed()
            _list_again(room)


@receiver(stage_changed)
def list_start_or_end(room: Room, earlier: str, **_: Any) -> None:
    if {room.stage, earlier} & {Stage.WAITING, Stage.ENDED}:
        _list_again(room)
        rematch.refresh_offer(room)


def _list_again(room: Room) -> None:
    announce_listing(room, room.seats.filter(seated=True).values_list("player", flat=True))
