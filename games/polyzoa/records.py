"""Ended tables and their records."""

from django.db.models import QuerySet

from games.archive.models import FinishedGame
from games.polyzoa.models import Table
from games.rules.records import Record


def record_of(table: Table) -> Record:
    """An ended table's record, under its players' present names."""
    return FinishedGame.objects.with_players().get(pk=table.pk).record


def ended_tables() -> QuerySet[Table]:
    return Table.objects.filter(ended_at__isnull=False).order_by("-ended_at")
