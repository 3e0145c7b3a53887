"""Gives a guest's lots to the account that they log in to."""

from accounts.models import Player
from games.archive.models import FinishedSeat
from games.auction.models import Lot
from games.rooms.handover import handovers


def move_lots(guest: Player, player: Player, room_codes: list[str]) -> None:
    shared = FinishedSeat.objects.filter(player=player, game__seats__player=guest).values("game")
    lots = Lot.objects.filter(room__in=room_codes).exclude(pk__in=shared)
    # They count for no board, the one in play included, or people would log in only after a win.
    # The ledger's entries stay with the guest, who is on no board.
    lots.update(pool="")
    lots.filter(winner=guest).update(winner=player)
    player.curated_lots_seen.add(*guest.curated_lots_seen.all())


handovers.register("auction", move_lots)
