"""A guest may hold a place that outlasts any game, as a student does in a course.

Such a guest's nickname changes only within that place, and a login on their device doesn't take them over
unasked, because the device may be shared.
"""

from collections.abc import Callable
from dataclasses import dataclass

from accounts.models import Player

# The field of the login and sign-up forms in which a visitor says that the device's guest is them.
CLAIM_FIELD = "is_my_guest"


@dataclass(frozen=True, slots=True)
class Enrolment:
    title: str
    # See `accounts.names`.
    name_scope: str


finders: list[Callable[[Player], Enrolment | None]] = []


def enrolment_of(player: Player | None) -> Enrolment | None:
    """None for anyone but a guest."""
    if player is None or not (player.pk and player.is_guest):
        return None
    return next(filter(None, (find(player) for find in finders)), None)


def may_take_over(guest: Player, claim: str | None) -> bool:
    """Whether an account gets the device's guest, given what its owner put in `CLAIM_FIELD`."""
    return claim == str(guest.pk) or enrolment_of(guest) is None
