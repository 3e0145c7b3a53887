"""Pairs who seem to hand each other lots. The ratings' job weighs the evidence, and this reads it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Sum

from accounts.models import Player
from games.rules.collusion import Evidence
from games.rules.money import Cents
from leaderboards.models import Entry, Meeting

DAYS = 30
PAIRS_LISTED = 100


@dataclass(frozen=True, slots=True)
class Pair:
    """`evidence` is from the last lot at which they looked suspicious. The rest covers `DAYS` days.

    `gained` is what their lots together added to their two totals on the boards.
    """

    first: Player
    second: Player
    evidence: Evidence
    lots_together: int
    gained: Cents

    @property
    def share_an_owner(self) -> bool:
        return self.first.owner_id is not None and self.first.owner_id == self.second.owner_id


def likely_pairs(now: datetime) -> list[Pair]:
    """The largest gains first."""
    recent = _unstruck_meetings(now)
    suspicious = recent.exclude(sign="")
    # Meetings are numbered within a pair, so the highest number is that pair's latest.
    latest = {
        (a, b): number for a, b, number in suspicious.values_list("first", "second").annotate(Max("number"))
    }
    together = recent.filter(first__in={a for a, _ in latest}, second__in={b for _, b in latest})
    totals = together.values_list("first", "second").annotate(Count("pk"), total=Sum("gained"))
    listed = [row for row in totals.order_by("-total", "first", "second") if row[:2] in latest][:PAIRS_LISTED]
    meetings = Meeting.objects.filter(
        first__in={row[0] for row in listed},
        second__in={row[1] for row in listed},
        number__in={latest[row[:2]] for row in listed},
    ).select_related("first", "second")
    found = {(meeting.first_id, meeting.second_id, meeting.number): meeting for meeting in meetings}
    return [
        Pair(meeting.first, meeting.second, Evidence(*meeting.evidence), lots, gained)
        for first, second, lots, gained in listed
        if (meeting := found.get((first, second, latest[first, second])))
    ]


def _unstruck_meetings(now: datetime) -> QuerySet[Meeting]:
    """The ledger is asked, so that a strike shows at once, before the ratings have been replayed."""
    struck = Entry.objects.struck().filter(
        Q(player=OuterRef("first")) | Q(player=OuterRef("second")), lot_id=OuterRef("game")
    )
    return Meeting.objects.filter(~Exists(struck), at__gte=now - timedelta(days=DAYS))
