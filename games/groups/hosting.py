"""How a game is run at a group's tables. A game that needs more than the defaults registers a `Hosting`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet

from games.archive.models import FinishedGame
from games.groups.experiments import Experiment
from games.groups.models import Round
from games.rooms.concerns import Concern
from games.rooms.formats import format_of


class Counts(NamedTuple):
    """How many of `total` each room has done, by its code, as in "3 of 5 lots"."""

    done: Mapping[str, int]
    total: int
    unit: str


# By the game's id, the seat, and the step as its review names it. In the game's own unit.
Estimates = dict[tuple[UUID, int, str], int]


class Hosting:
    noun = "game"
    experiments: Sequence[Experiment] = ()
    # Whether a round can ask players what they think before they move.
    takes_estimates = False

    def experiment(self, key: str) -> Experiment | None:
        return next((each for each in self.experiments if each.key == key), None)

    def estimates(self, games: QuerySet[FinishedGame]) -> Estimates:
        return {}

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


def estimates_in(games: QuerySet[FinishedGame]) -> Estimates:
    """Every estimate that was given in these finished games."""
    return {key: amount for part in hostings.parts() for key, amount in part.estimates(games).items()}
