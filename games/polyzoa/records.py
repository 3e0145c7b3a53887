"""Ended tables: their records, and the lists that they appear in."""

from django.db.models import QuerySet

from accounts.models import Player
from games.archive.models import FinishedGame
from games.polyzoa.models import Participant, Table
from games.rules.records import Record


def record_of(table: Table) -> Record:
    """An ended table's record, under its players' present names."""
    return FinishedGame.objects.with_players().get(pk=table.pk).record


def ended_tables() -> QuerySet[Table]:
    return Table.objects.filter(ended_at__isnull=False).order_by("-ended_at")


def tables_of(player: Player) -> QuerySet[Participant]:
    """A player's ended tables, latest first, each with its `place`, `table` and `table.room`."""
    played = Participant.objects.filter(player=player, ended_at__isnull=False)
    return played.select_related("table__room").order_by("-ended_at")
