"""How many puzzles one player may be served in a day. Starting an exercise counts as one."""

from django.conf import settings

from accounts.models import Player
from accounts.throttle import Throttle
from games.rules.refusal import Refusal


def spend(player: Player) -> None:
    if not _throttle(player).spend(player.pk):
        raise _refusal(player)


def check(player: Player) -> None:
    """Refuse if the next puzzle would be refused, without counting one."""
    if _throttle(player).is_spent(player.pk):
        raise _refusal(player)


def _throttle(player: Player) -> Throttle:
    most = settings.GUEST_PUZZLES_PER_DAY if player.is_guest else settings.PUZZLES_PER_DAY
    return Throttle("puzzles", most, minutes=24 * 60)


def _refusal(player: Player) -> Refusal:
    advice = (
        "Sign up to carry on: your progress comes with you." if player.is_guest else "Come back tomorrow."
    )
    return Refusal("too_many_puzzles", f"That is all the puzzles for today. {advice}")
