"""Who a game counts for, as "Only play counts" in the rules defines it. It always counts for a program."""

from collections.abc import Collection

from django.db.models import F, Q

from accounts.models import Player
from games.rooms import sql
from games.rooms.models import Room

# A filter for the seats that their room's whole game counts for: a Polyzoa table, or a table of a group's
# round. It reads only closed turns, so it shows no sealed move.
TOOK_PART = (
    ~Q(strategy="")
    | ~Q(player__kind=Player.Kind.PERSON)
    | Q(never_moved=False, turns_present__gt=0, turns_present__gte=(F("room__turns") + 1) / 2)
)

# The second line is for a script that plays for a person, and so has no page to be sent a card.
_IN_ROUND = """
    SELECT player_id, kind FROM rooms_seat JOIN accounts_player player ON player.id = player_id
    WHERE room_id = %s AND (
        strategy <> '' OR kind <> 'person' OR shown_phase >= %s OR acted_phase >= %s
        OR (page_opened_at IS NULL AND expected_until IS NULL AND gone_at IS NULL)
    )
"""
_ADD_ROUND = """
    WITH round (player, played, won, profit) AS (VALUES {rows})
    UPDATE rooms_seat SET rounds = rounds + played, wins = wins + won, total = total + profit
    FROM round WHERE room_id = %s AND player_id = player
"""


def players_of_table(room: Room) -> set[int]:
    """The ids of the players whom a fixed table counts for."""
    return set(room.seats.filter(TOOK_PART).values_list("player", flat=True))


def players_of_round(room: Room, lineup: Collection[int], first_phase: int) -> dict[int, str]:
    """Those players in a round, such as a lot, whom it counts for: each one's kind, by id."""
    return {
        pk: kind for pk, kind in sql.run(_IN_ROUND, [room.code, first_phase, first_phase]) if pk in lineup
    }


def add_round(room: Room, counts_for: Collection[int], winner_id: int | None, profit: int) -> None:
    """Add a finished round to the seats' running totals."""
    rows = [
        (pk, int(pk in counts_for), int(pk == winner_id), profit if pk == winner_id else 0)
        for pk in {*counts_for, winner_id} - {None}
    ]
    sql.run_with_rows(_ADD_ROUND, rows, room.code)
