"""The only writer of scores.

Every write first locks its players' rows, in order of id. That one rule keeps concurrent reveals, strikes,
sign-ups and rebuilds from losing an update or deadlocking.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q, Sum

from accounts.models import Player
from games.archive.models import FinishedGameQuerySet
from games.rules import counting
from games.rules.counting import Counted
from leaderboards import totals
from leaderboards.histogram import PROFITS, Miscount
from leaderboards.models import PUBLIC_POOLS, Entry, Pool, Rule
from leaderboards.periods import Period

_PLAYERS_PER_REBUILD_STEP = 200


def enter_lot(
    *,
    lot_id: UUID,
    pool: str,
    revealed_at: datetime,
    player_ids: Sequence[int],
    winner_id: int | None,
    profit: int,
    contested: bool,
    floored_profit: int | None = None,
    pairs_lots: FinishedGameQuerySet | None = None,
) -> dict[int, Counted]:
    """Score a revealed lot, once however often it is called. Returns what counted for each player, by id.

    `player_ids` leaves out bots, and `winner_id` is None if a bot or nobody won. `contested` and
    `floored_profit` come from the rules' `scores`. Without `floored_profit`, no floor applies. For an
    anytime lot, `pairs_lots` has the earlier ones between its two members.
    """
    pool = Pool(pool)
    if winner_id is not None and winner_id not in player_ids:
        raise ValueError(f"The winner, player {winner_id}, did not play lot {lot_id}.")
    with transaction.atomic(savepoint=False):
        players = lock_players(player_ids)
        entries = list(Entry.objects.results().filter(lot_id=lot_id))
        if not entries:
            entries = [
                Entry(lot_id=lot_id, player_id=pk, pool=pool, revealed_at=revealed_at, profit=0)
                for pk in player_ids
            ]
            siblings = counting.seats_sharing_an_owner([players[pk].owner_id for pk in player_ids])
            for seat, entry in enumerate(entries):
                if entry.player_id == winner_id:
                    entry.won, entry.profit = 1, profit
                if pool in PUBLIC_POOLS:
                    floored = floored_profit if entry.won and floored_profit is not None else entry.profit
                    _apply_rules(
                        entry, floored, pairs_lots, contested=contested, shares_an_owner=seat in siblings
                    )
            append(entries, players)
    return {entry.player_id: entry.counted for entry in entries}


def rebuild() -> list[totals.Difference | Miscount]:
    """Make the boards equal the ledger, and say where they did not. Safe while games are being played."""
    player_ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    differences = []
    for start in range(0, len(player_ids), _PLAYERS_PER_REBUILD_STEP):
        with transaction.atomic():
            differences += totals.correct(lock_players(player_ids[start : start + _PLAYERS_PER_REBUILD_STEP]))
    return [*differences, *PROFITS.recount()]


def append(entries: list[Entry], players: dict[int, Player]) -> None:
    """`players` is what `lock_players` gave."""
    Entry.objects.bulk_create(entries)
    totals.add(entries, players)


def lock_players(player_ids: Iterable[int]) -> dict[int, Player]:
    # `no_key` lets other transactions go on inserting rows that point to these players.
    rows = Player.objects.filter(pk__in=player_ids).order_by("pk").select_for_update(no_key=True)
    return {player.pk: player for player in rows}


def _apply_rules(
    entry: Entry,
    floored: int,
    pairs_lots: FinishedGameQuerySet | None,
    *,
    contested: bool,
    shares_an_owner: bool,
) -> None:
    """Move whatever doesn't count out of a new entry's `profit`."""
    entry.uncontested_gain = entry.profit > 0 and not contested and not shares_an_owner
    lots, uncontested = _so_far_today(entry) if entry.uncontested_gain else (0, 0)
    counted = counting.count(
        entry.profit,
        floored,
        contested=contested,
        shares_an_owner=shares_an_owner,
        lots_today=lots + 1,
        uncontested_today=uncontested,
        together=None if pairs_lots is None or floored <= 0 else _so_far_together(entry, pairs_lots),
    )
    entry.profit, entry.withheld, entry.rule = counted.amount, entry.profit - counted.amount, counted.rule
    if shares_an_owner:
        entry.played = entry.won = 0


def _so_far_together(entry: Entry, pairs_lots: FinishedGameQuerySet) -> counting.Together:
    month = Period.containing(entry.revealed_at)
    earlier = Entry.objects.filter(
        player_id=entry.player_id,
        pool=entry.pool,
        revealed_at__gte=month.starts_at,
        revealed_at__lt=month.ends_at,
        lot_id__in=pairs_lots.values("pk"),
    )
    return counting.Together(
        **earlier.aggregate(lots=Sum("played", default=0), counted=Sum("profit", default=0))
    )


def _so_far_today(entry: Entry) -> tuple[int, int]:
    """How many lots the player has played in the entry's UTC day, and how many uncontested gains counted."""
    midnight = entry.revealed_at.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    today = Entry.objects.filter(
        player_id=entry.player_id,
        pool=entry.pool,
        revealed_at__gte=midnight,
        revealed_at__lt=midnight + timedelta(days=1),
    ).aggregate(
        lots=Sum("played", default=0),
        uncontested=Count("pk", filter=Q(uncontested_gain=True) & ~Q(rule=Rule.UNCONTESTED)),
    )
    return today["lots"], today["uncontested"]
