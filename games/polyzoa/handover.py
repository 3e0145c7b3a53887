"""Gives a guest's tables to the account that they log in to."""

from accounts.models import Player
from games.polyzoa.models import Participant
from games.rooms.handover import handovers


def move_tables(guest: Player, player: Player, room_codes: list[str]) -> None:
    in_these_rooms = Participant.objects.filter(table__room__in=room_codes)
    # The account has no seat in these rooms, so such a row is only entropy that it sent before it left.
    in_these_rooms.filter(player=player, seat=None).delete()
    in_these_rooms.filter(player=guest).update(player=player)


handovers.register("books", move_tables)
handovers.register("tickets", move_tables)
