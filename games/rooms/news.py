"""How the engine says that something changed, without knowing who listens."""

from typing import NamedTuple

from django.dispatch import Signal

announced = Signal()
# Sent after the commit, with a room's `code` and its new `due_at`, which may be None.
deadline_moved = Signal()
# Sent inside the transaction, with the `room` and its `earlier` stage. That is at every step, so be quick.
stage_changed = Signal()


class Push(NamedTuple):
    """What changed, and for whom.

    With only `room`, the room changed for everyone. With both, it changed for that player's seat alone.
    With only `player`, that player's access changed, and their sockets must close.
    """

    room: str | None
    player: int | None = None


def announce(*pushes: Push) -> None:
    """Call this after the commit, from any thread."""
    announced.send(sender=None, pushes=pushes)
