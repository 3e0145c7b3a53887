"""Keeps each board's totals equal to the ledger. Whoever calls these holds the players' locks."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import Player
from leaderboards.histogram import PROFITS
from leaderboards.models import Entry, Total
from leaderboards.periods import CAREER, Period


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


def add(entries: list[Entry], players: dict[int, Player]) -> None:
    changes = _add_up(entries)
    totals = Total.objects.filter(player__in=players, period__in={slot.period.key for slot in changes})
    before = {_slot(total): total for total in totals if _slot(total) in changes}
    for slot, total in before.items():
        changes[slot] = changes[slot].plus(_score(total))
    PROFITS.move(before.values(), _store(changes, players))


def correct(players: dict[int, Player]) -> list[Difference]:
    """Add up these players' entries again, and say where their totals were wrong."""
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


def list_on_boards(player: Player, **kwargs: object) -> None:
    """Show what a player who has just signed up scored as a guest. The sign-up holds their row's lock."""
    hidden = Total.objects.filter(player=player, listed=False)
    PROFITS.move([], _store({_slot(total): _score(total) for total in hidden}, {player.pk: player}))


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
