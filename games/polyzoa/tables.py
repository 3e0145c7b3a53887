"""Moves a table between its rows and the rules' own value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import cast
from uuid import UUID

from django.db.models import QuerySet

from games.dealer.keys import window_key
from games.polyzoa.models import Clearing, Participant, Table
from games.rooms import sql
from games.rooms.memory import remembered, until_it_changes
from games.rooms.models import Room, Stage
from games.rules.polyzoa import table as rules
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.proof import Proof


@dataclass(slots=True)
class Stored:
    """A table's row, its players' ids by seat, and what the rules make of it."""

    row: Table
    lineup: Sequence[int]
    table: rules.Table

    def key(self, window: int) -> str:
        return window_key(self.row.pk, window)

    def locked_windows(self, whole: bool) -> range:
        """The windows that have locked: the `whole` run of them, or only the last."""
        last = self.table.window - (self.table.phase == "window")
        return range(1 if whole else max(last, 1), last + 1)

    def save(self, table: rules.Table, *also: str) -> None:
        """`also` names other fields of the row that have changed."""
        self.table = table
        row = self.row
        row.phase, row.secret = table.phase, table.proof.secret or ""
        row.cards, row.history = list(table.cards), [list(stacks) for stacks in table.history]
        sql.update(row, ["phase", "secret", "cards", "history", *also])


@sql.compiled
def _rows_in(code: str) -> QuerySet[Table]:
    return Table.objects.filter(room=code)


@sql.compiled
def clearing_rows(key: str) -> QuerySet[Clearing]:
    return Clearing.objects.filter(pk=key)


def of_room(room: Room) -> Stored:
    [row] = _rows_in(room.code)
    return read(row)


def _read_from(room: Room) -> Stored | None:
    return next(map(read, _rows_in(room.code)), None)


_remembered = until_it_changes(_read_from)


def as_it_stands(room: Room) -> Stored | None:
    """For moves and views, which leave it as it is. None if the table was discarded before its start."""
    # Entropy arrives sealed, with no rise in the version.
    return _read_from(room) if room.stage == Stage.WAITING else _remembered(room)


def _entropy(table_id: UUID) -> dict[int, str]:
    return dict(
        Participant.objects.filter(table=table_id).order_by("seat").values_list("player_id", "entropy")
    )


@remembered
def _fixed_entropy(table_id: UUID, started_at: datetime) -> dict[int, str]:
    """`started_at` tells this start from any that was rolled back."""
    return _entropy(table_id)


def read(row: Table) -> Stored:
    """Before the start, the lineup is whoever is seated now."""
    if row.started_at:
        entropy = _fixed_entropy(row.pk, row.started_at)
    else:
        sent = _entropy(row.pk)
        entropy = {seat.player_id: sent.get(seat.player_id, "") for seat in row.room.seated()}
    proof = Proof(row.commitment, tuple(entropy.values()), row.fingerprint)
    fresh = rules.new_table(str(row.pk), proof, Limits(row.card_limit, row.table_limit), row.sage)
    table = replace(
        fresh,
        history=tuple(map(tuple, row.history)) or fresh.history,
        cards=tuple(row.cards),
        phase=cast(rules.Phase, row.phase),
    )
    return Stored(row, tuple(entropy), rules.with_secret(table, row.secret) if table.ended else table)
