"""Moves a table between its rows and the rules' own value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from games.dealer.keys import window_key
from games.polyzoa.models import Table
from games.rooms.models import Room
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

    def save(self, table: rules.Table) -> None:
        self.table = table
        row = self.row
        row.phase, row.secret = table.phase, table.proof.secret or ""
        row.cards, row.history = list(table.cards), [list(stacks) for stacks in table.history]
        row.save()


def of_room(room: Room) -> Stored:
    return read(Table.objects.get(room=room))


def read(row: Table) -> Stored:
    """Before the start, the lineup is whoever is seated now."""
    entropy = dict(row.participants.order_by("seat").values_list("player_id", "entropy"))
    if row.phase == Table.Phase.WAITING:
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
