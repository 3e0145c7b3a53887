"""Ended tables and their records."""

from uuid import UUID

from django.db.models import QuerySet

from games.archive.models import FinishedGame
from games.dealer.keys import window_key
from games.polyzoa.models import Clearing, Table
from games.rules.polyzoa import table as rules
from games.rules.records import Record


def record_of(table: Table) -> Record:
    """An ended table's record, under its players' present names."""
    return FinishedGame.objects.with_players().get(pk=table.pk).record


def cleared_windows(table: rules.Table) -> list[Record]:
    """In order, the clearing record of each window whose card has turned."""
    keys = [window_key(UUID(table.id), window + 1) for window in range(min(len(table.cards), rules.WINDOWS))]
    clearings = Clearing.objects.in_bulk(keys)
    return [clearings[key].record for key in keys]


def ended_tables() -> QuerySet[Table]:
    return Table.objects.filter(ended_at__isnull=False).order_by("-ended_at")
