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
    pairs: list[Pair] = []
    for winner, passer, count, gained in rows:
        together = _recent_hands(now).filter(player=passer, lot__hands__player=winner).count()
        if count >= together * SMALLEST_SHARE:
            players = Player.objects.in_bulk([winner, passer])
            pairs.append(Pair(players[winner], players[passer], count, together, gained))
        if len(pairs) == PAIRS_LISTED:
            break
    return pairs
