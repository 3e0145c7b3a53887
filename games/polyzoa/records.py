"""Ended tables: their records, and the lists that they appear in."""

from django.db.models import QuerySet

from accounts.models import Player
from games.polyzoa import tables
from games.polyzoa.models import Clearing, Participant, Table
from games.rules.polyzoa.record import describe
from games.rules.records import Record


def record_of(table: Table) -> Record:
    """An ended table's record, under its players' present names.

    It is what was stored during play, with nothing worked out again, so checking it means something.
    """
    names = table.participants.order_by("seat").values_list("player__name", flat=True)
    clearings = Clearing.objects.filter(window__table=table).order_by("window__number")
    return describe(
        table.game, tables.read(table).table, list(names), clearings.values_list("record", flat=True)
    )


def ended_tables() -> QuerySet[Table]:
    return Table.objects.filter(ended_at__isnull=False).order_by("-ended_at")


def tables_of(player: Player) -> QuerySet[Participant]:
    """A player's ended tables, latest first, each with its `place`, `table` and `table.room`."""
    played = Participant.objects.filter(player=player, ended_at__isnull=False)
    return played.select_related("table__room").order_by("-ended_at")
