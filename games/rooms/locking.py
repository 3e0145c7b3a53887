"""A room's lock. Every change to a room, its seats or its game is made inside `locked`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import partial
from typing import Any

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from games.rooms.models import Room, Stage
from games.rooms.news import Push, announce, deadline_moved
from games.rooms.statements import fetch_instances, save_fields
from games.rooms.transactions import atomic_sparing_rollbacks
from games.rules.refusal import Refusal

_FIELDS = [field.attname for field in Room._meta.concrete_fields]
_UNSEEN_FIELDS = {"due_at", "retry_at"}

_may_wait = ContextVar("may_wait", default=True)


class RoomBusy(OperationalError):
    """Someone else holds the room's lock. Nothing was done, so it is safe to try again."""


@contextmanager
def without_waiting() -> Iterator[None]:
    """Make `locked` raise RoomBusy rather than wait, so that one stuck room can't hold a shared thread."""
    token = _may_wait.set(False)
    try:
        yield
    finally:
        _may_wait.reset(token)


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no such room. The link may be mistyped, or the room long gone.")


def read_room(code: str, locking: str = "") -> Room | None:
    return next(iter(fetch_instances(Room, f"WHERE code = %s {locking}", code)), None)


@contextmanager
def locked(code: str, *, durable: bool = False, sealed: bool = False) -> Iterator[Room]:
    """Hold a room's lock for one transaction, and save the room at the end.

    If the room changed, or any other row was written, the exit raises the room's version. That empties the
    caches and, after the commit, refreshes every viewer. With `sealed`, other rows don't count, since a rise
    would show rivals that a seat has moved.

    The room's changes are found by comparison, so give `options` a new dict rather than changing it in place.
    """
    # Inside another transaction a refusal must roll back, since that is what frees the room's lock.
    with atomic_sparing_rollbacks((RoomBusy, Refusal) if durable else RoomBusy, durable=durable):
        room = _lock(code)
        before = {name: getattr(room, name) for name in _FIELDS}
        # Queued first, so that viewers never wait for other work that follows the commit.
        news: list[Callable[[], object]] = []
        transaction.on_commit(partial(_tell, news))
        with nullcontext() if sealed else connection.execute_wrapper(partial(_note_writes, room)):
            yield room
        news += _save(room, before)


def _lock(code: str) -> Room:
    if connection.vendor == "sqlite":  # It has no row locks: the transaction holds the whole database.
        room = read_room(code)
    elif _may_wait.get():
        room = read_room(code, "FOR NO KEY UPDATE")
    elif not (room := read_room(code, "FOR NO KEY UPDATE SKIP LOCKED")) and read_room(code):
        raise RoomBusy(f"Room {code} is locked.")
    if room is None:
        raise no_such_room()
    return room


def _note_writes(
    room: Room, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    result = execute(sql, params, many, context)
    verb = sql.lstrip()[:6].upper()
    if verb == "INSERT" or (verb in ("UPDATE", "DELETE") and context["cursor"].rowcount):
        room.mark_changed()
    return result


def _save(room: Room, before: dict[str, Any]) -> list[Callable[[], object]]:
    """Write the room's changes, and give the messages to send once they are committed."""
    news: list[Callable[[], object]] = []
    changed = {name for name, value in before.items() if getattr(room, name) != value}
    if room.has_news or changed - _UNSEEN_FIELDS:
        room.version += 1
        changed.add("version")
        if not _is_passing(room):
            news.append(partial(announce, Push(room=room.code)))
    if changed:
        save_fields(room, *sorted(changed))
    if changed & {"due_at", "paused_at"}:
        news.append(partial(deadline_moved.send, sender=None, code=room.code, due_at=room.due_at))
    return news


def _tell(news: list[Callable[[], object]]) -> None:
    for send in news:
        send()


def _is_passing(room: Room) -> bool:
    """Locked, with the next step due at once: nobody would have time to see it."""
    return room.stage == Stage.LOCKED and room.due_at is not None and room.due_at <= timezone.now()
