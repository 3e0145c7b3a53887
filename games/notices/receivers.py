from typing import Any

from django.dispatch import receiver

from accounts.access import player_anonymised
from accounts.models import Player
from games.notices.models import Announcement, Choice, Device, Mailbox, Notice


@receiver(player_anonymised)
def forget_player(player: Player, **kwargs: Any) -> None:
    for model in (Notice, Choice, Device, Mailbox):
        model.objects.filter(player=player).delete()
    Announcement.objects.filter(about=player).delete()
