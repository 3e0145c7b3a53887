"""What the members' waiting page shows. It is read once for a whole group, however many have it open."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.core.cache import cache
from django.urls import reverse

from games.archive.models import FinishedGame
from games.groups import rounds
from games.groups.models import Group, Member
from games.groups.standings import Standings, standings
from games.rooms.game import game_named
from games.rooms.models import Seat, Stage

LEADERS_SHOWN = 10
STANDINGS_KEPT_SECONDS = 60


class Attendee(NamedTuple):
    pk: int
    name: str


@dataclass(frozen=True)
class Overview:
    """Two overviews are equal when they would show every member the same page."""

    code: str
    game: str
    round_number: int | None
    is_paused: bool
    is_over: bool
    host_is_away: bool
    games_finished: int
    members: dict[int, Attendee]
    # The code of each player's table in the round being played.
    tables: dict[int, str]

    def table_url(self, player_id: int) -> str | None:
        code = self.tables.get(player_id)
        return reverse("rooms:room", args=[code]) if code else None

    @cached_property
    def standings(self) -> Standings:
        """They change only when a game finishes or the members change, so the cache's key names both."""
        key = f"group-standings:{self.code}:{self.games_finished}:{hash(tuple(self.members.values()))}"
        found = cache.get_or_set(
            key, lambda: standings(Group.objects.get(code=self.code)), STANDINGS_KEPT_SECONDS
        )
        assert isinstance(found, Standings)
        return found

    def context_for(self, player_id: int) -> dict[str, Any]:
        rows = self.standings.rows
        return {
            "overview": self,
            "game": game_named(self.game),
            "me": self.members[player_id],
            "table_url": self.table_url(player_id),
            "standings": self.standings,
            "rows": rows[:LEADERS_SHOWN]
            + [row for row in rows[LEADERS_SHOWN:] if row.player_id == player_id],
        }


def group_topic(code: str) -> str:
    return f"group:{code}"


def overview_of(group: Group) -> Overview:
    members = group.members.filter(status=Member.Status.IN).order_by("pk")
    attendees = members.values_list("player", "player__name")
    seats = Seat.objects.filter(room__group_table__round__group=group).exclude(room__stage=Stage.ENDED)
    round_ = group.latest_round()
    return Overview(
        code=group.code,
        game=group.game,
        round_number=round_.number if round_ else None,
        is_paused=group.paused,
        is_over=group.is_over,
        host_is_away=rounds.host_is_away(group),
        games_finished=FinishedGame.objects.filter(room__group_table__round__group=group).count(),
        members={row[0]: Attendee(*row) for row in attendees},
        tables=dict(seats.values_list("player", "room")),
    )
