"""Gives a guest's seats to the account that they log in to, in the middle of a game if need be."""

from collections.abc import Callable
from dataclasses import replace

from django.db.models import F

from accounts.models import Player
from games.rooms import seating, states
from games.rooms.concerns import Concern
from games.rooms.locking import locked
from games.rooms.models import Room, Seat, Stage

# A game's part takes the guest, the account's player and some rooms' codes, and moves the guest's rows in
# those rooms. A game that keeps no rows of its own needs none.
handovers = Concern[Callable[[Player, Player, list[str]], None]]("handover")


def hand_over(guest: Player, player: Player) -> None:
    """Call this inside a transaction. Where both are playing in one room, the guest gets up instead."""
    rooms = Room.objects.filter(seats__player=guest).order_by("code")
    for code in rooms.exclude(stage=Stage.ENDED).values_list("code", flat=True):
        # The lock lasts until the caller commits, so the new version covers the changes below as well.
        with locked(code) as room:
            room.mark_changed()
            _clear_the_way(code, guest, player)
    movable = dict(rooms.exclude(seats__player=player).values_list("code", "game"))
    for game in set(movable.values()):
        if move_rows := handovers.get(game):
            move_rows(guest, player, [code for code, its_game in movable.items() if its_game == game])
    moving = Room.objects.filter(pk__in=movable).order_by("code")
    for code in moving.exclude(state="").values_list("code", flat=True):
        _replace_in_lineup(code, guest, player)
    Seat.objects.filter(player=guest, room__in=movable).update(player=player)
    moving.filter(host=guest).update(host=player)
    # An ended room needs no lock, but its open pages must look again.
    moving.filter(stage=Stage.ENDED).update(version=F("version") + 1)
    seating.leave_everywhere(guest)


def _replace_in_lineup(code: str, guest: Player, player: Player) -> None:
    with locked(code) as room:
        play = states.play_in(room)
        if player.pk not in play.lineup:
            lineup = tuple(player.pk if pk == guest.pk else pk for pk in play.lineup)
            states.put(room, replace(play, lineup=lineup))


def _clear_the_way(code: str, guest: Player, player: Player) -> None:
    """A seat that the account gave up earlier is folded into the guest's, since a player has one a room."""
    seats = Seat.objects.filter(room=code)
    if left := seats.filter(player=player, seated=False, dealt_in=False, barred=False).first():
        totals = {name: F(name) + getattr(left, name) for name in ("total", "rounds", "wins")}
        seats.filter(player=guest).update(**totals)
        left.delete()
