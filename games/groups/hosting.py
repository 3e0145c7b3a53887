"""How a game is run at a group's tables. A game that needs more than the defaults registers a `Hosting`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Count

from games.archive.models import FinishedGame
from games.groups.models import Round
from games.rooms.concerns import Concern
from games.rooms.formats import format_of


class Counts(NamedTuple):
    """How many of `total` each room has done, by its code, as in "3 of 5 lots"."""

    done: Mapping[str, int]
    total: int
    unit: str


class Hosting:
    noun = "game"

    def room_options(self, round_: Round) -> dict[str, Any]:
        """The `options` of every room in a round that is about to start."""
        return {"lots": round_.lots} if format_of(round_.game).deals_lots else {}

    def rooms_opened(self, round_: Round, options: dict[str, Any]) -> None:
        """All of a round's rooms have been made with these options, and none has started."""

    def count_progress(self, round_: Round) -> Counts:
        """Use public facts only: a group's host may know no more than a watcher."""
        finished = FinishedGame.objects.filter(room__group_table__round=round_)
        total = round_.lots if format_of(round_.game).deals_lots else 1
        done = dict(finished.values_list("room").annotate(Count("pk")))
        return Counts(done, total, self.noun if total == 1 else f"{self.noun}s")


hostings = Concern[Hosting]("group_play")


def hosting_of(game_key: str) -> Hosting:
    return hostings.get(game_key) or Hosting()
