"""Taking results off the boards and the ratings, and putting them back. Both only add to the ledger."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Sum
from django.utils import timezone

from accounts.models import Player
from leaderboards import ledger
from leaderboards.models import PUBLIC_POOLS, Entry, EntryQuerySet, Rating, RatingStep, Strike
from leaderboards.ratings.updating import rate_again


@dataclass(frozen=True)
class Loss:
    """What a strike would take from one player."""

    player: Player
    results: int
    profit: int
    rated_lots: int
    rated_lots_before: int
    is_on_ratings_list: bool


def results_together(first: Player, *others: Player) -> EntryQuerySet:
    """All these players' results in the public lots that the first shared with any of the others."""
    public = Entry.objects.results().filter(pool__in=PUBLIC_POOLS)
    shared = public.filter(player=first, lot_id__in=public.filter(player__in=others).values("lot_id"))
    return public.filter(player__in=[first, *others], lot_id__in=shared.values("lot_id"))


def losses(entries: EntryQuerySet) -> list[Loss]:
    """What striking these would change, for each player, with the most results first."""
    results = entries.unstruck()
    sums = results.values_list("player").annotate(n=Count("pk"), total=Sum("profit")).order_by("-n", "player")
    steps = RatingStep.objects.filter(
        game=OuterRef("lot_id"), player=OuterRef("player"), change__isnull=False
    )
    rated = dict(results.filter(Exists(steps)).values_list("player").annotate(Count("pk")))
    players = Player.objects.filter(pk__in=results.values("player")).select_related("user", "owner").in_bulk()
    ratings = Rating.objects.filter(player__in=results.values("player"))
    before = dict(ratings.values_list("player", "lots"))
    listed = set(ratings.filter(listed_until__gt=timezone.now()).values_list("player", flat=True))
    return [
        Loss(players[pk], count, profit, rated.get(pk, 0), before.get(pk, 0), pk in listed)
        for pk, count, profit in sums
        if pk in players
    ]


def rivals_in(entries: EntryQuerySet) -> int:
    """How many other players have results in the same lots, which they would keep."""
    same_lots = Entry.objects.unstruck().filter(lot_id__in=entries.unstruck().values("lot_id"))
    return same_lots.exclude(pk__in=entries.values("pk")).values("player").distinct().count()


@transaction.atomic
def strike(entries: EntryQuerySet, reason: str) -> int:
    """Returns how many results came off the boards. With none, no strike is stored."""
    players = ledger.lock_players(set(entries.values_list("player", flat=True)))
    results = entries.results().filter(player__in=players)
    if count := _reverse(results.unstruck(), players, reason):
        Strike.objects.create(reason=reason).results.add(*results.values_list("pk", flat=True))
    return count


@transaction.atomic
def undo(strike: Strike, reason: str) -> int | None:
    """Returns how many results came back, or None if the strike was undone already.

    A result that another strike also covers stays struck.
    """
    results = Entry.objects.filter(strikes=strike)
    players = ledger.lock_players(set(results.values_list("player", flat=True)))
    if not Strike.objects.filter(pk=strike.pk, undone_at=None).update(undone_at=timezone.now()):
        return None
    return _reverse(results.unstruck(), players, f"{strike} undone: {reason}")


def _reverse(results: EntryQuerySet, players: dict[int, Player], reason: str) -> int:
    """Cancel each result's latest entry. That strikes one that counts, and restores one that is struck."""
    chosen = set(results.values_list("lot_id", "player"))
    latest = Entry.objects.filter(lot_id__in=results.values("lot_id"), player__in=players, reversal=None)
    reversals = [
        Entry(
            lot_id=entry.lot_id,
            player_id=entry.player_id,
            pool=entry.pool,
            revealed_at=entry.revealed_at,
            profit=-entry.profit,
            played=-entry.played,
            won=-entry.won,
            reverses=entry,
            reason=reason,
        )
        for entry in latest
        if (entry.lot_id, entry.player_id) in chosen
    ]
    ledger.append(reversals, players)
    rate_again(results.values_list("lot_id", flat=True))
    return len(reversals)
