"""Gives a guest's lots to the account that they log in to."""

from accounts.models import Player
from games.auction.models import Hand, Lot
from games.rooms.handover import handovers


def move_lots(guest: Player, player: Player, room_codes: list[str]) -> None:
    lots = Lot.objects.filter(room__in=room_codes, hands__player=guest).exclude(hands__player=player)
    # They count for no board, the one in play included, or people would log in only after a win.
    # The ledger's entries stay with the guest, who is on no board.
    lots.update(pool="")
    lots.filter(winner=guest).update(winner=player)
    Hand.objects.filter(player=guest, lot__in=lots).update(player=player)
    player.curated_lots_seen.add(*guest.curated_lots_seen.all())


handovers.register("auction", move_lots)
