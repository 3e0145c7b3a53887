"""Finished lots and tables: finding one, who may see it, and its record."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.auction.models import Hand, Lot
from games.polyzoa import records as table_records
from games.polyzoa.models import Participant, Table
from games.rooms.models import Kind


def visible_lots(viewer: Player | None) -> QuerySet[Lot]:
    played = Hand.objects.filter(lot=OuterRef("pk"), player__in=household(viewer))
    return Lot.objects.filter(~Q(room__kind=Kind.PRIVATE) | Exists(played), revealed_at__isnull=False)


def visible_tables(viewer: Player | None) -> QuerySet[Table]:
    played = Participant.objects.filter(table=OuterRef("pk"), player__in=household(viewer))
    return table_records.ended_tables().filter(~Q(room__kind=Kind.PRIVATE) | Exists(played))


def household(viewer: Player | None) -> QuerySet[Player]:
    return viewer.household() if viewer else Player.objects.none()
