"""A group's finished games as tidy rows. Each game registers an `Export` in its `exports.py`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import Q

from accounts.models import Player
from games.archive.models import FinishedGame, FinishedGameQuerySet
from games.groups.models import Group, GroupTable
from games.groups.organisers import hosted_by
from games.rooms.concerns import Concern


class Origin(NamedTuple):
    """Where in a group a game was played. These are the first columns of every row."""

    round: int
    table: int
    record_id: str


@dataclass(frozen=True, slots=True)
class Row:
    round: int
    table: int
    record_id: str
    player: str


GameRow = TypeVar("GameRow", bound=Row)


@dataclass(frozen=True)
class Export(Generic[GameRow]):
    """One spreadsheet, downloaded as `<name>.csv`. Its columns are the fields of `row_type`."""

    name: str
    row_type: type[GameRow]
    rows: Callable[[Origin, FinishedGame], Iterator[GameRow]]


exports = Concern[Export[Any]]("exports")


def hosted_games(player: Player) -> Q:
    """A host may open the replays of their groups' games."""
    return Q(room__in=GroupTable.objects.filter(round__group__in=hosted_by(player)).values("room"))


def finished_games(group: Group, game_key: str) -> FinishedGameQuerySet:
    return FinishedGame.objects.filter(room__group_table__round__group=group, game=game_key)


def rows_of(group: Group, game_key: str, export: Export[GameRow]) -> Iterator[GameRow]:
    games = finished_games(group, game_key).select_related("room__group_table__round").with_players()
    for game in games.order_by("room__group_table__round__number", "room__group_table__number", "number"):
        table = game.room.group_table
        yield from export.rows(Origin(table.round.number, table.number, str(game.pk)), game)
