from typing import Any

from django.dispatch import receiver

from accounts.access import guest_logged_in
from accounts.models import Player
from games.archive.models import FinishedGame, FinishedSeat


@receiver(guest_logged_in)
def move_finished_games(guest: Player, player: Player, **_: Any) -> None:
    """A game that both played stays as it was. The rest move, and count for no board."""
    games = FinishedGame.objects.filter(seats__player=guest).exclude(seats__player=player)
    games.update(pool="")
    FinishedSeat.objects.filter(player=guest, game__in=games).update(player=player)
