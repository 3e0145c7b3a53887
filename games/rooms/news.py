"""How the engine says that something changed, without knowing who listens."""

from functools import partial
from typing import NamedTuple

from django.db import transaction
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
    With only `topic`, what the topic of that name shows may have changed. With a `room` too, that room's
    pages are sent the topic's name, and fetch what is new themselves.
    """

    room: str | None
    player: int | None = None
    topic: str | None = None


def announce(*pushes: Push) -> None:
    """Call this after the commit, from any thread."""
    announced.send(sender=None, pushes=pushes)


def announce_topics(*names: str) -> None:
    """Call this in the transaction that changes them. Their listeners hear once it has committed."""
    transaction.on_commit(partial(announce, *(Push(room=None, topic=name) for name in names)))


def access_topic(player_id: int) -> str:
    return f"access:{player_id}"


def notices_topic(player_id: int) -> str:
    return f"notices:{player_id}"
