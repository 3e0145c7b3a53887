"""Pairs in which one player keeps letting the other have lots cheaply. It is a lead, and not a verdict."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from accounts.models import Player
from games.auction.models import Bid, Hand
from games.rules.money import Cents
from leaderboards.models import Entry, Pool

DAYS = 30
FEWEST_GIFTS = 5
SMALLEST_SHARE = Fraction(3, 5)
PAIRS_LISTED = 100


@dataclass(frozen=True, slots=True)
class Pair:
    """`gained` leaves out what the rule against farming already kept off the boards."""

    winner: Player
    passer: Player
    gifts: int
    lots_together: int
    gained: Cents

    @property
    def share_an_owner(self) -> bool:
        return self.winner.owner_id is not None and self.winner.owner_id == self.passer.owner_id


def _recent_hands(now: datetime) -> QuerySet[Hand]:
    """In public lots that have not been struck from their winner's score."""
    struck = Entry.objects.filter(lot_id=OuterRef("lot"), player=OuterRef("lot__winner"), played__lt=0)
    return Hand.objects.filter(
        ~Exists(struck),
        lot__revealed_at__gte=now - timedelta(days=DAYS),
        lot__pool__in=[Pool.RANKED, Pool.AGENTS],
    )


def gifts(now: datetime) -> QuerySet[Hand]:
    """Hands that never bid the range's bottom, the least that a lot is worth, while a rival gained."""
    real_bid = Bid.objects.filter(
        lot=OuterRef("lot"), seat=OuterRef("seat"), amount__gte=OuterRef("lot__low")
    )
    return _recent_hands(now).filter(~Exists(real_bid), lot__profit__gt=0).exclude(player=F("lot__winner"))


def likely_pairs(now: datetime) -> list[Pair]:
    """The largest gains first."""
    rows = list(
        gifts(now)
        .values_list("lot__winner", "player")
        .annotate(count=Count("pk"), gained=Sum("lot__profit", filter=Q(lot__counted=True), default=0))
        .filter(count__gte=FEWEST_GIFTS)
        .order_by("-gained", "player")
    )
    shared = _recent_hands(now).filter(
        player__in={passer for _, passer, _, _ in rows}, lot__hands__player__in={row[0] for row in rows}
    )
    together = {
        (winner, passer): count
        for winner, passer, count in shared.values_list("lot__hands__player", "player").annotate(Count("pk"))
    }
    # A pair whose lots were struck between the two queries has none together.
    likely = [row for row in rows if row[2] >= together.get(row[:2], 0) * SMALLEST_SHARE > 0][:PAIRS_LISTED]
    players = Player.objects.in_bulk({pk for row in likely for pk in row[:2]})
    return [
        Pair(players[winner], players[passer], count, together[winner, passer], gained)
        for winner, passer, count, gained in likely
    ]
