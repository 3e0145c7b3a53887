from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from accounts.access import guest_logged_in, player_anonymised
from accounts.models import Player
from games.archive.models import FinishedSeat
from games.study.models import Review


@receiver(guest_logged_in)
def move_reviews(guest: Player, player: Player, **_: Any) -> None:
    # Waits for any review of the guest's that is being stored, which holds its seat's lock.
    list(FinishedSeat.objects.select_for_update().filter(player=guest).values_list("pk"))
    # The archive leaves a game that both of them played as it was.
    rival = FinishedSeat.objects.filter(game=OuterRef("finished"), player=player).exclude(
        seat=OuterRef("seat")
    )
    guest.reviews.exclude(Exists(rival)).update(player=player)


@receiver(player_anonymised)
def delete_reviews(player: Player, **_: Any) -> None:
    Review.objects.filter(player=player).delete()
