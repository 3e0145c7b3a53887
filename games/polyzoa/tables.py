"""Moves a table between its rows and the rules' own value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast
from uuid import UUID

from games.dealer.keys import window_key
from games.polyzoa.models import Clearing, Table
from games.rooms.memory import cached_per_room_version
from games.rooms.models import Room, Stage
from games.rooms.statements import fetch, fetch_instances, save_fields
from games.rules.polyzoa import table as rules
from games.rules.polyzoa.breakers import Limits
from games.rules.polyzoa.proof import Proof

# In a room's `options`: the id of another table, whose deck and boards this one is dealt too.
SAME_DEAL_AS = "same_deal_as"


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
        save_fields(row, "phase", "secret", "cards", "history", *also)


def clearing_of(window: str) -> Clearing:
    [clearing] = fetch_instances(Clearing, "WHERE window_id = %s", window)
    return clearing


def of_room(room: Room) -> Stored:
    stored = _read_from(room)
    assert stored
    return stored


def _read_from(room: Room) -> Stored | None:
    return next(map(read, fetch_instances(Table, "WHERE room_id = %s", room.code)), None)


_cached = cached_per_room_version(_read_from)


def as_it_stands(room: Room) -> Stored | None:
    """The table for a move or a view. None if it was discarded before its start."""
    # Entropy arrives sealed, with no rise in the version, so a waiting table can't be cached.
    return _read_from(room) if room.stage == Stage.WAITING else _cached(room)


def _entropy(table_id: UUID) -> dict[int, str]:
    """By player, in the order of their seats."""
    sql = "SELECT player_id, entropy FROM polyzoa_participant WHERE table_id = %s ORDER BY seat"
    return dict(fetch(sql, table_id.hex))


def read(row: Table) -> Stored:
    """Before the start, the lineup is whoever is seated now."""
    entropy = _entropy(row.pk)
    if not row.started_at:
        entropy = {seat.player_id: entropy.get(seat.player_id, "") for seat in row.room.seated()}
    proof = Proof(row.commitment, tuple(entropy.values()), row.fingerprint)
    fresh = rules.new_table(str(row.pk), proof, Limits(row.card_limit, row.table_limit), row.sage)
    table = replace(
        fresh,
        history=tuple(map(tuple, row.history)) or fresh.history,
        cards=tuple(row.cards),
        phase=cast(rules.Phase, row.phase),
    )
    return Stored(row, tuple(entropy), rules.with_secret(table, row.secret) if table.ended else table)
