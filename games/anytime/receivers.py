from typing import Any

from django.dispatch import receiver

from accounts.access import player_anonymised, player_removed
from accounts.models import Player
from games.anytime import challenges, lots
from games.anytime.models import Challenge


@receiver(player_removed)
def call_off_what_has_not_begun(player: Player, **_: Any) -> None:
    """A lot that has both its players goes on, and the one who has left passes."""
    lots.drop_lots_without_rival(player)
    challenges.withdraw_all(player)


@receiver(player_anonymised)
def forget(player: Player, **_: Any) -> None:
    """An accepted challenge stays, since it is the other member's too."""
    challenges.withdraw_all(player)
    Challenge.objects.of(player).exclude(answer=Challenge.Answer.ACCEPTED).delete()
