"""Who a game counts for, as "Only play counts" in the rules defines it. It always counts for a program."""

from collections.abc import Collection

from django.db.models import F, Q

from accounts.models import Player
from games.rooms.models import Room

_IS_PROGRAM = ~Q(strategy="") | ~Q(player__kind=Player.Kind.PERSON)
# A script that plays for a person has no page to be sent a card.
_NEEDS_NO_PAGE = Q(page_opened_at=None, expected_until=None, gone_at=None)

# A filter for the seats that their room's whole game counts for: a Polyzoa table, or a table of a group's
# round. It reads only closed turns, so it shows no sealed move.
TOOK_PART = _IS_PROGRAM | Q(
    never_moved=False, turns_present__gt=0, turns_present__gte=(F("room__turns") + 1) / 2
)


def players_of_table(room: Room) -> set[int]:
    """The ids of the players whom a fixed table counts for."""
    return set(room.seats.filter(TOOK_PART).values_list("player", flat=True))


def players_of_round(room: Room, lineup: Collection[int], first_phase: int) -> set[int]:
    """The ids of those players in a round, such as a lot, whom it counts for."""
    was_sent = Q(shown_phase__gte=first_phase) | Q(acted_phase__gte=first_phase)
    return set(
        room.seats.filter(_IS_PROGRAM | _NEEDS_NO_PAGE | was_sent, player__in=lineup).values_list(
            "player", flat=True
        )
    )
