"""The only writer of scores.

Every write first locks its players' rows, in order of id. That one rule keeps concurrent reveals, strikes,
sign-ups and rebuilds from losing an update or deadlocking.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q, Sum

from accounts.models import Player
from games.rules import counting
from games.rules.counting import Counted
from leaderboards import bands
from leaderboards.models import PUBLIC_POOLS, Entry, EntryQuerySet, Pool, Rule, Total
from leaderboards.periods import CAREER, Period
from leaderboards.ratings.updating import rate_again

UNCONTESTED_GAINS_A_DAY = counting.UNCONTESTED_GAINS_A_DAY
_PLAYERS_PER_REBUILD_STEP = 200


class Score(NamedTuple):
    profit: int = 0
    played: int = 0
    won: int = 0

    def plus(self, other: "Score") -> "Score":
        return Score(self.profit + other.profit, self.played + other.played, self.won + other.won)


class Slot(NamedTuple):
    """One player's line on one board."""

    player_id: int
    pool: str
    period: Period


@dataclass(frozen=True)
class Difference:
    """A line on which the board disagreed with the ledger."""

    slot: Slot
    board: Score
    ledger: Score

    def __str__(self) -> str:
        where = f"Player {self.slot.player_id}, {self.slot.pool}, {self.slot.period}"
        if self.board == self.ledger:
            return f"{where}: wrongly listed or hidden"
        board, ledger = (
            f"{s.profit} cents, {s.played} played, {s.won} won" for s in (self.board, self.ledger)
        )
        return f"{where}: the board had {board}; the ledger has {ledger}"


@transaction.atomic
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
) -> dict[int, Counted]:
    """Score a revealed lot, once however often it is called. Returns what counted for each player, by id.

    `player_ids` leaves out bots, and `winner_id` is None if a bot or nobody won. `contested` and
    `floored_profit` come from the rules' `scores`. Without `floored_profit`, no floor applies.
    """
    pool = Pool(pool)
    if winner_id is not None and winner_id not in player_ids:
        raise ValueError(f"The winner, player {winner_id}, did not play lot {lot_id}.")
    players = _lock(player_ids)
    entries = list(Entry.objects.filter(lot_id=lot_id, reverses=None))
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
                _apply_rules(entry, floored, contested=contested, shares_an_owner=seat in siblings)
        _append(entries, players)
    return {entry.player_id: entry.counted for entry in entries}


def record_lot(
    *,
    lot_id: UUID,
    pool: str,
    revealed_at: datetime,
    player_ids: Sequence[int],
    winner_id: int | None,
    profit: int,
    contested: bool,
) -> bool:
    """As `enter_lot` with no floor. False if the winner's result did not count."""
    counted = enter_lot(
        lot_id=lot_id,
        pool=pool,
        revealed_at=revealed_at,
        player_ids=player_ids,
        winner_id=winner_id,
        profit=profit,
        contested=contested,
    )
    return winner_id is None or not counted[winner_id].is_excluded


def strike_lot(lot_id: UUID, reason: str) -> int:
    """Take a lot off the boards. Returns how many entries were reversed."""
    return _reverse(Entry.objects.filter(lot_id=lot_id), reason)


def strike_player(player: Player, reason: str) -> int:
    """Take all of a player's results so far off the boards. Returns how many entries were reversed."""
    return _reverse(Entry.objects.filter(player=player), reason)


def strike_pair(first: Player, second: Player, reason: str) -> int:
    """Take two players' results in their public lots together off the boards. Other players keep theirs."""
    return _reverse(results_together(first, second), reason)


def results_together(first: Player, second: Player) -> EntryQuerySet:
    """Both players' entries in the public lots that they shared."""
    public = Entry.objects.filter(pool__in=PUBLIC_POOLS)
    shared = public.filter(player=first, lot_id__in=public.filter(player=second).values("lot_id"))
    return public.filter(player__in=[first, second], lot_id__in=shared.values("lot_id"))


def rebuild() -> list[Difference | bands.Miscount]:
    """Make the boards equal the ledger, and say where they did not. Safe while games are being played."""
    player_ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    differences = []
    for start in range(0, len(player_ids), _PLAYERS_PER_REBUILD_STEP):
        differences += _rebuild_players(player_ids[start : start + _PLAYERS_PER_REBUILD_STEP])
    return [*differences, *bands.recount()]


def list_on_boards(player: Player, **kwargs: object) -> None:
    """Show what a player who has just signed up scored as a guest. The sign-up holds their row's lock."""
    hidden = Total.objects.filter(player=player, listed=False)
    bands.move([], _store({_slot(total): _score(total) for total in hidden}, {player.pk: player}))


def _lock(player_ids: Iterable[int]) -> dict[int, Player]:
    # `no_key` lets other transactions go on inserting rows that point to these players.
    rows = Player.objects.filter(pk__in=player_ids).order_by("pk").select_for_update(no_key=True)
    return {player.pk: player for player in rows}


def _apply_rules(entry: Entry, floored: int, *, contested: bool, shares_an_owner: bool) -> None:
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
    )
    entry.profit, entry.withheld, entry.rule = counted.amount, entry.profit - counted.amount, counted.rule
    if shares_an_owner:
        entry.played = entry.won = 0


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
        uncontested=Count("pk", filter=Q(uncontested_gain=True) & (Q(withheld=0) | Q(rule=Rule.FLOOR))),
    )
    return today["lots"], today["uncontested"]


@transaction.atomic
def _reverse(entries: EntryQuerySet, reason: str) -> int:
    players = _lock(set(entries.values_list("player_id", flat=True)))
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
        for entry in entries.unstruck().filter(player__in=players)
    ]
    _append(reversals, players)
    rate_again(entries.values_list("lot_id", flat=True) if reversals else ())
    return len(reversals)


def _append(entries: list[Entry], players: dict[int, Player]) -> None:
    Entry.objects.bulk_create(entries)
    changes = _add_up(entries)
    totals = Total.objects.filter(player__in=players, period__in={slot.period.key for slot in changes})
    before = {_slot(total): total for total in totals if _slot(total) in changes}
    for slot, total in before.items():
        changes[slot] = changes[slot].plus(_score(total))
    bands.move(before.values(), _store(changes, players))


@transaction.atomic
def _rebuild_players(player_ids: list[int]) -> list[Difference]:
    players = _lock(player_ids)
    ledger = _add_up(Entry.objects.filter(player__in=players).iterator())
    totals = {_slot(total): total for total in Total.objects.filter(player__in=players)}
    differences = []
    for slot in sorted(ledger.keys() | totals.keys()):
        total = totals.get(slot)
        board = _score(total) if total else Score()
        mislisted = total is not None and total.listed != _is_listed(players[slot.player_id], ledger[slot])
        if board != ledger[slot] or mislisted:
            differences.append(Difference(slot, board, ledger[slot]))
    _store({difference.slot: difference.ledger for difference in differences}, players)
    return differences


def _add_up(entries: Iterable[Entry]) -> defaultdict[Slot, Score]:
    sums: defaultdict[Slot, Score] = defaultdict(Score)
    for entry in entries:
        for period in (Period.containing(entry.revealed_at), CAREER):
            slot = Slot(entry.player_id, entry.pool, period)
            sums[slot] = sums[slot].plus(_score(entry))
    return sums


def _store(scores: dict[Slot, Score], players: dict[int, Player]) -> list[Total]:
    return Total.objects.bulk_create(
        [
            Total(
                player_id=slot.player_id,
                pool=slot.pool,
                period=slot.period.key,
                listed=_is_listed(players[slot.player_id], score),
                **score._asdict(),
            )
            for slot, score in scores.items()
        ],
        update_conflicts=True,
        unique_fields=["player", "pool", "period"],
        update_fields=["profit", "played", "won", "listed"],
    )


def _is_listed(player: Player, score: Score) -> bool:
    return score.played > 0 and not player.is_guest


def _slot(total: Total) -> Slot:
    return Slot(total.player_id, total.pool, Period(total.period))


def _score(row: Entry | Total) -> Score:
    return Score(row.profit, row.played, row.won)
