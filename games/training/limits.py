"""How many puzzles one player may be served. Starting an exercise counts as one."""

from django.conf import settings

from accounts.models import Player
from accounts.throttle import Throttle
from games.rules.refusal import Refusal


def _throttle(player: Player) -> Throttle:
    most = settings.GUEST_PUZZLES_PER_DAY if player.is_guest else settings.PUZZLES_PER_DAY
    return Throttle("puzzles", most, 24 * 60)


def check(player: Player) -> None:
    if _throttle(player).is_spent(player.pk):
        advice = (
            "Sign up to carry on: your progress comes with you." if player.is_guest else "Come back tomorrow."
        )
        raise Refusal("too_many_puzzles", f"That is all the puzzles for today. {advice}")


def spend(player: Player) -> None:
    check(player)
    _throttle(player).spend(player.pk)
